/* What the parts of script_read share. A function that returns false or NULL has reported why. */
#ifndef FSMC_SIM_SCRIPT_READER_H
#define FSMC_SIM_SCRIPT_READER_H

#include "sim/script.h"

typedef struct ScriptReader {
    Arena *arena;
    Diagnostics *diagnostics;
    const Machine *machine;
    const Loader *loader;                /* NULL if it may name no file */
    Script *script;                      /* of the outermost file */
    const struct ScriptReader *includer; /* or NULL */
    const char *identity;                /* of its file, or NULL */
    size_t *bytes_included;              /* by all files, each time that it was */
    const char *text;                    /* of the source */
    /* Adds the commands of a whole source to the script. */
    bool (*read_lines)(struct ScriptReader *reader, const Source *source);
    Span rest; /* what is left of the line; it never starts or ends with a blank */
} ScriptReader;

bool script_is_blank(char character);
bool script_starts_name(char character);
bool script_continues_name(char character);
/* The place after the character at `at`, or after the whole literal if it opens one, such as '#'.
 */
uint32_t script_step_over(const char *text, uint32_t at);
Span script_trimmed(const Source *source, uint32_t start, uint32_t end);

/* NUL at the end of the line. */
char script_peek(const ScriptReader *reader);
/* Moves past `length` bytes and the blanks after them, and returns those bytes. */
Span script_advance(ScriptReader *reader, uint32_t length);
bool script_accept(ScriptReader *reader, char character);
/* Always false, so that a caller can return it. */
bool script_expected(const ScriptReader *reader, const char *what);
bool script_read_name(ScriptReader *reader, const char *what, Name *name);
bool script_read_path(ScriptReader *reader, const char *what, Path *path);
bool script_read_end(const ScriptReader *reader);
/* Reads the rest of the line as an expression; with no destination it may have any type. */
const Expr *script_read_value(ScriptReader *reader, const char *what, const Slot *destination);

/* One that the host may send. */
const Event *script_read_event(ScriptReader *reader, Span *span);

/* These two add their commands to the script themselves. */
bool script_read_feed(ScriptReader *reader, ScriptCommand *command);
bool script_read_include(ScriptReader *reader, ScriptCommand *command);
bool script_read_save(ScriptReader *reader, ScriptCommand *command);
bool script_read_load(ScriptReader *reader, ScriptCommand *command);

#endif
