/* fsmc check: every message that a build would give, and no files. */
#include "cli/commands.h"
#include "cli/load.h"

static Status run_check(Invocation *invocation)
{
    for (size_t i = 0; i < invocation->operands.count; i++) {
        (void)load_machine(invocation, invocation->operands.items[i], LOAD_TO_CHECK);
    }
    return status_so_far(invocation);
}

static const Option *const options[] = {LOAD_OPTIONS, NULL};

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "report errors and warnings, and write nothing",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = options,
    .warns = true,
    .run = run_check,
};
