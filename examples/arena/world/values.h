/* Machines for people to read: the values of their fields, spelt as in a .fsm file, and the nesting
 * of their states. */
#ifndef ARENA_WORLD_VALUES_H
#define ARENA_WORLD_VALUES_H

#include "world/support.h"

#include <fsmrt.h>

typedef struct ValueText {
    char text[48];
} ValueText;

ValueText value_format(const fsmrt_field *field, fsmrt_value value);
/* Refuses a value outside the field's range, which the runtime would clamp without a word. */
bool value_parse(const fsmrt_field *field, const char *text, fsmrt_value *value, Problem *problem);

/* How many states enclose this one. */
unsigned state_depth(const fsmrt_machine *machine, unsigned state);

#endif
