/* Turns any text into a name that is valid in a .fsm file and in the C made from it. */
#ifndef FSMC_IMPORT_COMMON_NAMES_H
#define FSMC_IMPORT_COMMON_NAMES_H

#include "base/map.h"

#include <stdbool.h>

typedef enum NameKind { NAME_MACHINE, NAME_STATE, NAME_EVENT, NAME_VAR, NAME_FUNCTION } NameKind;

/* The names of one kind that are taken. Start with {.kind = ...}. */
typedef struct NameScope {
    NameKind kind;
    Map taken;
} NameScope;

/* How many bytes at the start of the text are ASCII letters, digits or underscores. */
size_t name_word_length(const char *text);

/* Takes the name as it is spelt, or returns NULL if that cannot be. Asking this for every name
 * first means that no altered name takes another's own spelling. */
const char *name_keep(Arena *arena, NameScope *names, const char *original);
/* Takes the nearest name that is free. */
const char *name_claim(Arena *arena, NameScope *names, const char *original);

#endif
