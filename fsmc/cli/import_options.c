#include "cli/import_options.h"

const Option from_option = {"--from", "FORMAT", "import FILE, whatever its ending", IMPORT_FORMATS};
const Option diagram_option = {"--diagram", "N", "import the Nth state diagram in FILE", NULL};

bool read_import_options(const Invocation *invocation, ImportOptions *options)
{
    uint64_t diagram = 0;
    const bool is_sound = option_number(invocation, &diagram_option, 1, UINT16_MAX, &diagram);
    options->diagram = (size_t)diagram;
    options->format = option_value(invocation, &from_option, NULL);
    return is_sound;
}
