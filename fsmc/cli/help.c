/* fsmc help, and --help. */
#include "cli/help.h"

#include "checks/checks.h"
#include "cli/arguments.h"
#include "cli/commands.h"

#include <string.h>

enum { TERM_WIDTH = 20, LINE_WIDTH = 80 };

/* Prints a term, and beside it a description that wraps. The shells' completion reads these lines,
 * and counts on two spaces between the two. */
static void print_entry(const char *term, const char *description)
{
    int column = printf("  %-*s ", TERM_WIDTH, term);
    while (*description) {
        int length = (int)strcspn(description, " ");
        if (column + 1 + length > LINE_WIDTH) {
            column = printf("\n  %*s ", TERM_WIDTH, "") - 1;
        }
        column += printf(" %.*s", length, description);
        description += length + (description[length] == ' ');
    }
    putchar('\n');
}

static void print_options(Arena *arena, const Command *command)
{
    OptionList options = options_of(arena, command);
    puts("\nOptions:");
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        const char *term = option->name;
        const char *help = option->help;
        if (option->argument) {
            term = arena_printf(arena, "%s %s", term, option->argument);
        }
        if (option->choices) {
            help = arena_printf(arena, "%s: %s", help, option->choices);
        }
        print_entry(term, help);
    }
}

static void print_warnings(Arena *arena)
{
    puts("\nWarnings:");
    for (const Check *check = all_checks; check->name; check++) {
        print_entry(arena_printf(arena, "-W%s", check->name),
                    arena_printf(arena, "%s%s", check->summary,
                                 check->by_default ? "" : " (off by default)"));
    }
}

static void print_overview(Arena *arena)
{
    puts("Usage: fsmc [build] [OPTION]... FILE\n"
         "       fsmc COMMAND [OPTION]... [ARGUMENT]...\n"
         "Compile a state machine to table-driven C and a diagram.\n"
         "\nCommands:");
    for (const Command *const *command = all_commands; *command; command++) {
        print_entry(arena_printf(arena, "%s %s", (*command)->name, (*command)->operands),
                    (*command)->summary);
    }
    print_options(arena, NULL);
    puts("\n'fsmc COMMAND --help' lists a command's options. A FILE of - is standard input.\n"
         "The manuals are fsmc(1), fsm(5) for the language and fsmrt(3) for the C.");
}

void print_help(Arena *arena, const Command *command)
{
    if (!command) {
        print_overview(arena);
        return;
    }
    printf("Usage: fsmc %s [OPTION]...%s%s\n  %s\n", command->name, *command->operands ? " " : "",
           command->operands, command->summary);
    print_options(arena, command);
    if (command->warns) {
        print_warnings(arena);
    }
}

static Status run_help(Invocation *invocation)
{
    const Command *command = NULL;
    if (invocation->operands.count > 0) {
        command = find_command(invocation, invocation->operands.items[0]);
        if (!command) {
            return STATUS_TROUBLE;
        }
    }
    print_help(invocation->arena, command);
    return STATUS_OK;
}

const Command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "list the commands, or one command's options",
    .most_operands = 1,
    .run = run_help,
};
