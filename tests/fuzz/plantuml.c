/* A PlantUML diagram. */
#include "compile.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_sound_import("plantuml", data, size);
    return 0;
}
