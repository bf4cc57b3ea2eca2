/* make, ninja and CMake read the same shape of rule, but each quotes names in its own way. A name
 * that a reader would take for another is refused, because the build would keep stale code. */
#include "cli/depfile.h"

#include "platform/path.h"

#include <string.h>

const Option depfile_tool_option = {"--depfile-for", "TOOL", "who reads that rule",
                                    "make|ninja|cmake-make"};

typedef struct DepfileFormat {
    const char *name;
    const char *quoted;  /* the characters that take a backslash */
    const char *refused; /* those that no quoting gets through */
    bool is_makefile;    /* make reads the file itself */
    bool has_wildcards;  /* make gets the names, and expands them */
} DepfileFormat;

/* The default departs from ninja's quoting only where make needs it to, so that it serves both for
 * nearly every name. CMake passes the rule on to its generator's tool, without most backslashes. */
static const DepfileFormat formats[] = {
    {"make", " \t#:;*?", "", true, true},
    {"ninja", " #", "", false, false},
    {"cmake-make", " #", "\t:;|", false, true},
};

typedef enum RuleSide { SIDE_TARGET, SIDE_PREREQUISITE } RuleSide;

/* The character that keeps a name out of a rule, or NULL. */
static const char *find_unquotable(const DepfileFormat *format, const char *name)
{
    /* At the end, these would join what follows, or make the name a member of an archive. */
    const char *last = name + strlen(name) - 1;
    if (strchr(format->is_makefile ? "\\ \t&)" : "\\:", *last)) {
        return last;
    }
    /* make would remove further backslashes, as it expands wildcards or looks for assignments. */
    const char *backslash = strchr(name, '\\');
    if (backslash && format->is_makefile && (strpbrk(name, "*?[=") || name[0] == '~')) {
        return backslash;
    }
    return strpbrk(name + path_drive_length(name), format->refused);
}

static void refuse_unquotable(const Invocation *invocation, const DepfileFormat *format,
                              const char *name)
{
    const char *found = find_unquotable(format, name);
    if (strpbrk(name, "\n\r\v\f")) {
        usage_error(invocation, "a rule for %s cannot name a file with a line break in its name",
                    format->name);
    } else if (found) {
        usage_error(invocation, "a rule for %s cannot name '%s', because of the '%c'", format->name,
                    name, *found);
    }
}

/* How many backslashes make one character literal. */
static size_t quoting_of(const DepfileFormat *format, RuleSide side, char character)
{
    if (format->is_makefile && character == (side == SIDE_TARGET ? '%' : '|')) {
        return 1;
    }
    if (!strchr(format->quoted, character)) {
        return 0;
    }
    /* make looks for a recipe after a semicolon twice, and removes a level of quoting each time. */
    return character == ';' ? 3 : 1;
}

static void add_name(Buffer *rule, const DepfileFormat *format, RuleSide side, const char *name)
{
    /* CMake must still recognise its own outputs. */
    const bool expands_wildcards =
        format->is_makefile || (format->has_wildcards && side == SIDE_PREREQUISITE);
    const size_t drive = path_drive_length(name);
    if (drive > 0) {
        /* Each of these tools knows a drive's colon from a rule's. */
        buffer_add_bytes(rule, name, drive);
        name += drive;
    } else if (format->is_makefile && name[0] == '~') {
        /* A wildcard that matches only the tilde keeps it from meaning a home folder. */
        buffer_add(rule, "[~]");
        name++;
    } else if (format->is_makefile && name[0] != '/' && strchr(name, '=')) {
        /* Otherwise the name could begin with an assignment operator. */
        buffer_add(rule, "./");
    }
    size_t backslashes = 0;
    for (; *name; name++) {
        /* The backslashes that the name itself has before a quoted character are quoted too. */
        for (size_t i = quoting_of(format, side, *name) * (backslashes + 1); i > 0; i--) {
            buffer_add_char(rule, '\\');
        }
        backslashes = *name == '\\' ? backslashes + 1 : 0;
        if (*name == '$') {
            buffer_add(rule, "$$");
        } else if (*name == '[' && expands_wildcards) {
            buffer_add(rule, "[[]");
        } else if (format->is_makefile && side == SIDE_TARGET && strchr("=\t", *name)) {
            /* No backslash hides these from make, but it looks before it expands functions. */
            buffer_printf(rule, "$(if ,,%c)", *name);
        } else {
            buffer_add_char(rule, *name);
        }
    }
}

static const DepfileFormat *chosen_format(const Invocation *invocation)
{
    const char *name = option_value(invocation, &depfile_tool_option, formats[0].name);
    const DepfileFormat *format = formats;
    while (strcmp(format->name, name) != 0) {
        format++;
    }
    return format;
}

void add_depfile(Invocation *invocation, const Machine *machine, const char *path)
{
    const DepfileFormat *format = chosen_format(invocation);
    Arena *arena = invocation->arena;
    Output *output = invocation->output;
    Buffer rule = {0};
    for (size_t i = 0; i < output->files.count; i++) {
        const char *name = path_with_slashes(arena, output->files.items[i].path);
        refuse_unquotable(invocation, format, name);
        add_name(&rule, format, SIDE_TARGET, name);
        buffer_add_char(&rule, i + 1 < output->files.count ? ' ' : ':');
    }
    const size_t first = strcmp(machine->sources.items[0]->path, STANDARD_INPUT_NAME) == 0 ? 1 : 0;
    for (size_t i = first; i < machine->sources.count; i++) {
        const char *name = path_with_slashes(arena, machine->sources.items[i]->path);
        refuse_unquotable(invocation, format, name);
        buffer_add(&rule, " \\\n  ");
        /* With '=' in its first word, make would take the list for an assignment. So "$ " goes
         * first, which is an empty variable to make and a blank to ninja. */
        if (i == first && format->is_makefile && strchr(name, '=')) {
            buffer_add(&rule, "$  ");
        }
        add_name(&rule, format, SIDE_PREREQUISITE, name);
    }
    buffer_add_char(&rule, '\n');

    /* An empty rule for each import keeps make going once that file has been deleted. The others
     * need none, and CMake 3.21 and 3.22 misread them. */
    for (size_t i = 1; format->is_makefile && i < machine->sources.count; i++) {
        buffer_add_char(&rule, '\n');
        add_name(&rule, format, SIDE_TARGET,
                 path_with_slashes(arena, machine->sources.items[i]->path));
        buffer_add(&rule, ":\n");
    }
    output_add_buffer(output, path, &rule);
}
