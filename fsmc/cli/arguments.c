/* Options and operands may come in any order, and "--" ends the options. getopt_long is not used
 * because options such as -MF and -Os, which build systems expect, are neither short nor long. */
#include "cli/arguments.h"

#include "base/spelling.h"
#include "cli/commands.h"

#include <string.h>

const Option color_option = {"--color", "WHEN", "colour the messages", "auto|always|never"};
const Option help_option = {"--help", NULL, "show this help", NULL};
const Option version_option = {"--version", NULL, "show the version", NULL};

OptionList options_of(Arena *arena, const Command *command)
{
    OptionList list = {0};
    for (size_t i = 0; command && command->options && command->options[i]; i++) {
        PUSH(arena, list, command->options[i]);
    }
    PUSH(arena, list, &color_option);
    PUSH(arena, list, &help_option);
    PUSH(arena, list, &version_option);
    return list;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
}

/* Finds the option that a word names, and any value that is joined to it. */
static GivenOption match_option(OptionList options, const char *word)
{
    GivenOption joined = {0};
    if (strcmp(word, "-h") == 0) {
        word = help_option.name;
    }
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        size_t length = strlen(option->name);
        if (strncmp(word, option->name, length) != 0) {
            continue;
        }
        if (word[length] == '\0') {
            return (GivenOption){option, NULL};
        }
        bool is_long = option->name[1] == '-';
        if (is_long && word[length] == '=') {
            joined = (GivenOption){option, word + length + 1};
        } else if (!is_long && option->argument) {
            joined = (GivenOption){option, word + length};
        }
    }
    return joined;
}

static const Command *command_with_option(Arena *arena, const char *word)
{
    for (const Command *const *command = all_commands; *command; command++) {
        if (match_option(options_of(arena, *command), word).option) {
            return *command;
        }
    }
    return NULL;
}

static void report_unknown_option(const Invocation *invocation, OptionList options,
                                  const char *word)
{
    const char *name = arena_copy_text(invocation->arena, word, strcspn(word, "="));
    const Command *command = invocation->command;
    const Command *owner = command_with_option(invocation->arena, name);
    /* Dashes are not compared, or every short option would be close to every other. */
    Spelling spelling = {.typed = name + strspn(name, "-")};
    const char *suggestion = NULL;
    for (size_t i = 0; i < options.count; i++) {
        const char *candidate = options.items[i]->name;
        const char *letters = candidate + strspn(candidate, "-");
        spelling_offer(&spelling, letters);
        if (spelling.best == letters || strcmp(letters, spelling.typed) == 0) {
            suggestion = candidate;
        }
    }
    usage_error(invocation, "'fsmc %s' has no option '%s'", command->name, name);
    if (owner) {
        report_note(invocation->diagnostics, (Span){0}, "'fsmc %s' has it", owner->name);
    } else if (suggestion) {
        report_suggestion(invocation->diagnostics, suggestion);
    } else {
        report_note(invocation->diagnostics, (Span){0}, "'fsmc %s --help' lists the options",
                    command->name);
    }
}

static bool check_choice(const Invocation *invocation, GivenOption given)
{
    Spelling spelling = {.typed = given.value};
    for (const char *rest = given.option->choices; *rest;) {
        size_t length = strcspn(rest, "|");
        const char *choice = arena_copy_text(invocation->arena, rest, length);
        if (strcmp(choice, given.value) == 0) {
            return true;
        }
        spelling_offer(&spelling, choice);
        rest += length + (rest[length] == '|');
    }
    usage_error(invocation, "%s takes %s, not '%s'", given.option->name, given.option->choices,
                given.value);
    report_suggestion(invocation->diagnostics, spelling.best);
    return false;
}

static bool check_value(const Invocation *invocation, GivenOption given)
{
    const Option *option = given.option;
    if (!option->argument && given.value) {
        usage_error(invocation, "%s takes no value", option->name);
        return false;
    }
    if (option->argument && (!given.value || given.value[0] == '\0')) {
        usage_error(invocation, "%s needs a value: %s %s", option->name, option->name,
                    option->choices ? option->choices : option->argument);
        return false;
    }
    return !option->choices || !given.value || check_choice(invocation, given);
}

/* Takes one option, and returns how many words that was, or 0 after an error. */
static size_t take_option(Invocation *invocation, OptionList options, char *const *words)
{
    GivenOption given = match_option(options, words[0]);
    if (!given.option) {
        report_unknown_option(invocation, options, words[0]);
        return 0;
    }
    size_t taken = 1;
    /* As with other compilers, a bare --color means always, and so takes no further word. */
    if (given.option == &color_option && !given.value &&
        !(words[1] &&
          strstr("|auto|always|never|", arena_printf(invocation->arena, "|%s|", words[1])))) {
        given.value = "always";
    }
    if (given.option->argument && !given.value) {
        given.value = words[taken++];
    }
    if (!check_value(invocation, given)) {
        return 0;
    }
    PUSH(invocation->arena, invocation->options, given);
    return taken;
}

static bool take_words(Invocation *invocation, char *const *words)
{
    OptionList options = options_of(invocation->arena, invocation->command);
    bool options_ended = false;
    while (*words) {
        size_t taken = 1;
        if (options_ended || !is_option(*words)) {
            PUSH(invocation->arena, invocation->operands, *words);
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else {
            taken = take_option(invocation, options, words);
        }
        if (taken == 0) {
            return false;
        }
        words += taken;
    }
    return true;
}

static bool check_operands(const Invocation *invocation)
{
    const Command *command = invocation->command;
    WordList operands = invocation->operands;
    if (operands.count < command->fewest_operands) {
        usage_error(invocation, "no input file");
    } else if (operands.count > command->most_operands) {
        usage_error(invocation, "unexpected argument '%s'", operands.items[command->most_operands]);
    } else {
        return true;
    }
    report_note(invocation->diagnostics, (Span){0}, "usage: fsmc %s [OPTION]... %s", command->name,
                command->operands);
    return false;
}

/* Common options may precede the command. */
static bool take_common_options(Invocation *invocation, char *const **words)
{
    OptionList options = options_of(invocation->arena, NULL);
    while (**words && match_option(options, **words).option) {
        size_t taken = take_option(invocation, options, *words);
        if (taken == 0) {
            return false;
        }
        *words += taken;
    }
    return true;
}

static bool asks_about_fsmc(const Invocation *invocation)
{
    return option_given(invocation, &help_option) || option_given(invocation, &version_option);
}

bool parse_arguments(Invocation *invocation, char *const *words)
{
    if (!take_common_options(invocation, &words)) {
        return false;
    }
    if (!*words) {
        if (asks_about_fsmc(invocation)) {
            return true;
        }
        usage_error(invocation, "no input file");
        report_note(invocation->diagnostics, (Span){0}, "'fsmc --help' lists the commands");
        return false;
    }
    bool names_command = (*words)[0] != '-' && !strpbrk(*words, "./");
    invocation->command = find_command(invocation, names_command ? *words++ : "build");
    return invocation->command && take_words(invocation, words) &&
           (asks_about_fsmc(invocation) || check_operands(invocation));
}
