/* SMT-LIB text: the questions that are put to Z3, and its answers as S-expressions. */
#ifndef FSMC_VERIFY_SMT_SMTLIB_H
#define FSMC_VERIFY_SMT_SMTLIB_H

#include "base/buffer.h"
#include "verify/smt/horn.h"

/* A variable is named "v" and its id, and a location "L" and its index. */

/* Declares the locations and asserts the clauses, with false for every head but a location. */
void smtlib_add_horn_clauses(Buffer *out, HornSystem *system);
/* A formula that says that the clause holds for all values of its variables. */
void smtlib_add_clause(Buffer *out, HornSystem *system, const HornClause *clause);
/* Declares every variable of the system as a constant. */
void smtlib_declare_variables(Buffer *out, const HornSystem *system);
/* The condition, with the bounds and facts of its variables and of those in `others`. */
void smtlib_add_condition(Buffer *out, Terms *terms, Term *condition, TermList others);

typedef struct Sexpr Sexpr;
typedef VECTOR(const Sexpr *) SexprList;

struct Sexpr {
    const char *atom; /* NULL for a list */
    SexprList items;
    const char *start; /* of its text */
    size_t length;
};

/* All that the text holds, or an empty list if its parentheses do not match. */
SexprList sexpr_read(Arena *arena, const char *text);
bool sexpr_is(const Sexpr *sexpr, const char *atom);
/* Whether it is a list that begins with this atom. */
bool sexpr_begins(const Sexpr *sexpr, const char *atom);
/* Reads true, false, 12 or (- 12). */
bool sexpr_value(const Sexpr *sexpr, int64_t *value);

#endif
