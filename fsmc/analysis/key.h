/* Code as text for a Map. Within one machine, two pieces of code have the same key exactly when
 * they have the same structure, wherever they were written. */
#ifndef FSMC_ANALYSIS_KEY_H
#define FSMC_ANALYSIS_KEY_H

#include "base/buffer.h"
#include "model/machine.h"

/* `expr` may be NULL. */
void key_add_expr(Buffer *key, const Expr *expr);
void key_add_block(Buffer *key, const Block *block);

#endif
