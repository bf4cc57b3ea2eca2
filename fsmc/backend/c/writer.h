/* Writing C: lines, comments, the user's own code, and the names of a machine's parts. */
#ifndef FSMC_BACKEND_C_WRITER_H
#define FSMC_BACKEND_C_WRITER_H

#include "backend/c/output.h"
#include "backend/fused/design.h"
#include "base/map.h"
#include "tables/log_layout.h"

/* A variable that an expression needs, to fix an order of evaluation or to limit nesting. */
typedef struct Temporary {
    const char *type;
    const char *name;
    bool in_use;
} Temporary;

/* The variable for a `let` or an action's result. It is declared at the top of its function, so
 * that a case label or a goto may pass the place where it is given its value. */
typedef struct LocalVariable {
    const Local *local;
    const char *type;
    const char *name;
    size_t ordinal; /* among those of its local's name, from 1 */
    bool is_read;
} LocalVariable;

/* What the function being written has turned out to need. */
typedef struct Needs {
    bool self;
    bool event;
    bool dt;
    bool timer;
    bool choices;
    VECTOR(Temporary) temporaries;
    VECTOR(LocalVariable *) locals;
    Map local_by_address, last_local_by_name;
} Needs;

typedef struct CWriter {
    Arena *arena;
    const Machine *machine;
    const Tables *tables;
    const EmitOptions *options;
    const Design *design;
    LogLayout log;     /* with --record */
    const char *upper; /* the machine's name, for constants */

    Buffer *out;
    const char *file; /* the name of what `out` will be */
    unsigned indent;
    Span origin; /* of the next line of code, if a debugger is to know it */

    Needs needs;
    Needs table_needs;   /* those of the loop that runs the step table */
    const char *elapsed; /* the C for the tick's length in the function being written */
} CWriter;

/* In a format, "@" is the machine's name, "^" is that in capitals, and "$name" is a local variable,
 * which is renamed if the machine has taken its name. */
const char *format(CWriter *writer, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* One indented line. A pattern that ends in "{" indents those after it, one that starts with "}"
 * undoes that, and a case label stands out. */
void line(CWriter *writer, const char *pattern, ...) PRINTF_LIKE(2, 3);
void blank_line(CWriter *writer);

/* Text made safe to stand inside a one-line comment, and cut if it is very long. */
const char *comment_text(CWriter *writer, const char *text);
/* The same for a piece of the .fsm source. */
const char *quote(CWriter *writer, Span span);
/* A /// comment as a C one; does nothing for NULL. */
void write_doc(CWriter *writer, const char *doc);
/* The user's C, between #line directives. */
void write_code(CWriter *writer, Code code);
/* With -g, the next line other than a label is given the place of `span`, if that has one. */
void set_origin(CWriter *writer, Span span);
/* With -g, these put a block around code that has an origin. gdb stops at only the first code of a
 * line in each block that declares something, and a line's code may be copied to several places. */
void open_debug_block(CWriter *writer);
void close_debug_block(CWriter *writer);
/* Once a file is whole, gives the right numbers to the #line directives that lead back to it. */
void number_lines(CWriter *writer);
void write_banner(CWriter *writer);

/* "  1, 20,300", for a row of a table. */
const char *number_list(CWriter *writer, const size_t *numbers, size_t count);
/* The table NAME_fsm_`name`, with a number for each state. */
void write_state_column(CWriter *writer, const char *type, const char *name, const char *comment,
                        const size_t *numbers);

void open_function(CWriter *writer, const char *signature);
void close_function(CWriter *writer);

/* A body is written before its head, so that the head can declare just what the body needs. */
typedef struct Body {
    Buffer text;
    Buffer *outer;
} Body;

void begin_body(CWriter *writer, Body *body);
/* Returns to the outer text, where the caller now writes the head and what writer->needs asks. */
void end_body(CWriter *writer, Body *body);
/* Declares the temporaries and locals, and writes the body and the closing brace. */
void write_body(CWriter *writer, Body *body);

const char *local_name(CWriter *writer, const char *name);
const char *state_symbol(CWriter *writer, const State *state);
const char *event_symbol(CWriter *writer, const Event *event);
const char *constant_symbol(CWriter *writer, const Constant *constant);
/* The function that builds an event; a private event's is static. */
const char *make_symbol(CWriter *writer, const Event *event);
const char *timer_symbol(CWriter *writer, const Event *timer);
const char *member_symbol(CWriter *writer, const Type *enumeration, size_t member);
/* Whether its members are macros, since an enumerator may have no more than 16 bits. */
bool has_wide_members(const Type *enumeration);
const char *function_symbol(CWriter *writer, const Function *function);
/* What steps call for an action or a query: the host's function, or a wrapper that logs it. */
const char *callee_symbol(CWriter *writer, const Function *function);
/* "Left.openCount" gives "left_openCount". */
const char *member_name(CWriter *writer, const char *name);
const char *c_type(CWriter *writer, const Type *type);
/* For a symbol that an option adds: says which type has it already, or returns NULL. */
const char *clash_with_type(CWriter *writer, const char *symbol);
/* The unsigned type of the tables' ids. */
const char *id_type(CWriter *writer);

CWriter new_writer(Arena *arena, const Machine *machine);

#endif
