/* What a command is, and what it is given to work with. A command's table of options drives the
 * parser, its help, and the suggestions for a mistyped option. */
#ifndef FSMC_CLI_COMMAND_H
#define FSMC_CLI_COMMAND_H

#include "platform/output.h"

#include <stdio.h>

typedef enum Status {
    STATUS_OK,
    STATUS_FAILED,    /* errors in the input, or a failed expectation or assertion */
    STATUS_TROUBLE,   /* usage or I/O */
    STATUS_UNDECIDED, /* the verifier ran out of room */
} Status;

/* A value may be the next word or be joined on: "-o DIR", "-oDIR", "--depth 2", "--depth=2". */
typedef struct Option {
    const char *name;     /* "-o", "--depth" */
    const char *argument; /* "DIR"; NULL if it takes no value */
    const char *help;     /* a short phrase, without a full stop */
    const char *choices;  /* "auto|always|never", or NULL if any value will do */
} Option;

typedef struct GivenOption {
    const Option *option;
    const char *value;
} GivenOption;

typedef VECTOR(const char *) WordList;

typedef struct Invocation {
    const struct Command *command;
    Arena *arena;
    Diagnostics *diagnostics;
    Output *output;
    WordList operands;
    VECTOR(GivenOption) options; /* in the order given */
} Invocation;

typedef struct Command {
    const char *name;
    const char *operands; /* for the usage line: "FILE [SCRIPT]" */
    const char *summary;  /* a short phrase, without a full stop */
    size_t fewest_operands;
    size_t most_operands;         /* SIZE_MAX for any number */
    const Option *const *options; /* ends with NULL; every command also has the common ones */
    bool warns;                   /* without being asked by a -W */
    Status (*run)(Invocation *invocation);
} Command;

bool option_given(const Invocation *invocation, const Option *option);
/* The last value given, or `fallback`. */
const char *option_value(const Invocation *invocation, const Option *option, const char *fallback);
WordList option_values(const Invocation *invocation, const Option *option);
/* Leaves *number alone if the option was not given. Returns false after a usage error. */
bool option_number(const Invocation *invocation, const Option *option, uint64_t low, uint64_t high,
                   uint64_t *number);

/* Reports a mistake in the command line, and returns STATUS_TROUBLE. */
Status usage_error(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
/* STATUS_OK, or what the errors reported so far call for. */
Status status_so_far(const Invocation *invocation);
/* Writes what was added to invocation->output unless an error was reported; returns the status. */
Status commit_output(Invocation *invocation);

#endif
