/* Writing C: lines, comments, the user's own code, and the names of a machine's parts. */
#ifndef FSMC_BACKEND_C_WRITER_H
#define FSMC_BACKEND_C_WRITER_H

#include "backend/emit.h"

/* A variable that an expression needs, to fix an order of evaluation or to limit nesting. */
typedef struct Temporary {
    const char *type;
    const char *name;
    bool in_use;
} Temporary;

/* What the function being written has turned out to need. */
typedef struct Needs {
    bool self;
    bool event;
    bool dt;
    VECTOR(Temporary) temporaries;
} Needs;

typedef struct Writer {
    Arena *arena;
    const Machine *machine;
    const Tables *tables;
    const EmitOptions *options;
    const struct Fused *fused; /* NULL at -Os */
    const char *upper;         /* the machine's name, for constants */

    Buffer *out;
    const char *file; /* the name of what `out` will be */
    unsigned indent;
    size_t counted_bytes; /* how far into `out` lines have been counted */
    size_t counted_lines;

    Needs needs;
    const char *elapsed; /* the C for the tick's length in the function being written */
} Writer;

/* In a format, "@" is the machine's name, "^" is that in capitals, and "$name" is a local variable,
 * which is renamed if the machine has taken its name. */
const char *format(Writer *writer, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* One indented line. A pattern that ends in "{" indents those after it, one that starts with "}"
 * undoes that, and a case label stands out. */
void line(Writer *writer, const char *pattern, ...) PRINTF_LIKE(2, 3);
void blank_line(Writer *writer);

/* Text made safe to stand inside a one-line comment, and cut if it is very long. */
const char *comment_text(Writer *writer, const char *text);
/* The same for a piece of the .fsm source. */
const char *quote(Writer *writer, Span span);
/* A /// comment as a C one; does nothing for NULL. */
void write_doc(Writer *writer, const char *doc);
/* The user's C, between #line directives. */
void write_code(Writer *writer, Code code);
void write_banner(Writer *writer);

void open_function(Writer *writer, const char *signature);
void close_function(Writer *writer);

/* A body is written before its head, so that the head can declare just what the body needs. */
typedef struct Body {
    Buffer text;
    Buffer *outer;
} Body;

void begin_body(Writer *writer, Body *body);
/* Returns to the outer text, where the caller now writes the head and what writer->needs asks. */
void end_body(Writer *writer, Body *body);
/* Declares the temporaries, and writes the body and the closing brace. */
void write_body(Writer *writer, Body *body);

const char *local_name(Writer *writer, const char *name);
const char *state_symbol(Writer *writer, const State *state);
const char *event_symbol(Writer *writer, const Event *event);
const char *constant_symbol(Writer *writer, const Constant *constant);
const char *member_symbol(Writer *writer, const Type *enumeration, size_t member);
const char *function_symbol(Writer *writer, const Function *function);
/* "Left.openCount" gives "left_openCount". */
const char *member_name(Writer *writer, const char *name);
const char *c_type(Writer *writer, const Type *type);
/* The unsigned type of the tables' ids. */
const char *id_type(Writer *writer);

Writer new_writer(Arena *arena, const Machine *machine);

#endif
