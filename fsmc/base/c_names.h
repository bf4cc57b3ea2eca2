/* What C makes of a name: how it is spelt there, and whether it is free to use. */
#ifndef FSMC_BASE_C_NAMES_H
#define FSMC_BASE_C_NAMES_H

#include "base/arena.h"

/* "Left.SoldOut" gives "LEFT_SOLD_OUT". */
char *c_name_upper(Arena *arena, const char *name);
/* "Left.SoldOut" gives "left_sold_out". */
char *c_name_lower(Arena *arena, const char *name);

/* Each says what the name is already, such as "a keyword of C", or returns NULL if it is free. */
const char *c_name_taken_for_field(const char *name); /* or for a parameter */
const char *c_name_taken_for_machine(const char *name);
/* For a symbol that was put together from a machine's name and another. */
const char *c_name_taken_for_symbol(const char *name);

/* Which widely used header defines the name as a macro without parameters, or NULL. */
const char *c_name_platform_macro(const char *name);

#endif
