/* Which C type an operation is done in: the narrowest that holds its operands and its result, by
 * the bounds that the model has proved. It must be right where an int has 16 bits, too. */
#ifndef FSMC_BACKEND_C_ARITHMETIC_H
#define FSMC_BACKEND_C_ARITHMETIC_H

#include "model/expr.h"

typedef enum Width { WIDTH_INT, WIDTH_I32, WIDTH_U32, WIDTH_I64, WIDTH_F32 } Width;

typedef struct Method {
    Width width;
    /* The function of fsmrt_math.h to call, without its prefix and suffix, where C's own operator
     * might overflow or be undefined; else NULL. */
    const char *helper;
} Method;

Width width_of_range(int64_t low, int64_t high);
/* For an operator on numbers, min, max, abs, a clamp, or the branches of a conditional. */
Method method_of(const Expr *expr);

const char *width_type(Width width);
const char *width_suffix(Width width);

#endif
