/* Picks the name that a misspelt one probably meant. */
#ifndef FSMC_BASE_SPELLING_H
#define FSMC_BASE_SPELLING_H

#include <stddef.h>

/* Start with {.typed = name}, offer each candidate, then read `best`. */
typedef struct Spelling {
    const char *typed;
    const char *best; /* NULL while nothing is close enough */
    size_t distance;
    /* Where candidates are many, a count that a whole run shares; or NULL. Suggestions cease once
     * they have taken about half a second. */
    size_t *work;
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);

#endif
