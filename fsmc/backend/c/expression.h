/* Expressions as C. Each function notes in writer->needs what the text refers to. */
#ifndef FSMC_BACKEND_C_EXPRESSION_H
#define FSMC_BACKEND_C_EXPRESSION_H

#include "backend/c/writer.h"

/* A whole expression, converted to the C type of `destination`, in which it is known to fit. It can
 * stand as an argument or on the right of "=". */
const char *c_value(CWriter *writer, const Expr *expr, const Type *destination);
const char *c_condition(CWriter *writer, const Expr *expr);
/* `before`, the arguments in the types of their parameters, and ")". They are evaluated in order.
 */
const char *c_call(CWriter *writer, const char *before, ExprList arguments, SlotList parameters);
/* A constant that needs no parentheses around it. */
const char *c_literal(CWriter *writer, const Type *type, Value value);
const char *c_active(CWriter *writer, const State *state);

/* Lets later statements reuse the temporaries of this one. */
void end_statement(CWriter *writer);

/* The variable that holds a local in the function being written, which gets this C type. */
const char *c_variable(CWriter *writer, const Local *local, const char *type);
/* The assignment to a `let`'s variable, whose type is the narrowest that holds its bounds. */
const char *c_let(CWriter *writer, const Local *local, const Expr *value);
const char *c_time_left(CWriter *writer, const Event *timer);
/* By its place in Tables.stopwatches. */
const char *c_stopwatch(CWriter *writer, size_t stopwatch);

#endif
