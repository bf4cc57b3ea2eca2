/* Numeric literals, read exactly and written back. fsmc never sets LC_NUMERIC, so the C library
 * agrees on the decimal point. */
#ifndef FSMC_SYNTAX_NUMBER_H
#define FSMC_SYNTAX_NUMBER_H

#include "syntax/tree.h"

typedef struct Number {
    ExprNodeKind kind; /* NODE_INTEGER, NODE_FLOAT or NODE_DURATION */
    int64_t integer;   /* a duration's is in microseconds */
    float real;
    const char *problem; /* NULL for a good literal */
    const char *advice;  /* may be NULL */
    bool understood;     /* despite the problem, the value is plainly the one that was meant */
} Number;

/* `text` is a character in its quotes, or starts with a digit, or with a point and a digit; and a
 * NUL follows somewhere. */
Number number_read(const char *text, size_t length);

/* The name of the largest unit that spells a duration whole, and how many of it that takes. */
const char *number_largest_unit(int64_t microseconds, int64_t *count);
/* A positive duration as a literal in that unit. */
const char *number_spell_duration(Arena *arena, int64_t microseconds);

typedef struct FloatText {
    char text[24];
} FloatText;

/* A finite float in the fewest digits that read back as it, with a point or an exponent. They also
 * do if they are first rounded to a double, as some C compilers do. */
FloatText number_spell_float(float real);

extern const char number_units_advice[];

/* Whether a word is a unit of time, or a common way to misspell one. */
bool number_is_unit(const char *text, size_t length);

#endif
