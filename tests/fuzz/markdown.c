/* A Markdown file with diagrams in it. */
#include "compile.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_sound_import("markdown", data, size);
    return 0;
}
