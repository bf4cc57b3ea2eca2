/* Warnings: faults that a sound machine probably has. One table of named checks drives the -W
 * options and the help, and the tests hold the manuals to it. */
#ifndef FSMC_CHECKS_CHECKS_H
#define FSMC_CHECKS_CHECKS_H

#include "base/diagnostics.h"
#include "model/machine.h"

struct Checker;

typedef struct Check {
    const char *name;
    bool by_default;
    const char *summary; /* a short phrase, without a full stop */
    void (*run)(struct Checker *checker);
} Check;

/* Ends with a row whose name is NULL. */
extern const Check all_checks[];

/* What the -W options have asked for. Zeroed, it is the default set. */
typedef struct WarningChoice {
    uint32_t named; /* a bit for each row: it was asked for by name, which outranks "all" */
    uint32_t on;    /* and whether it was turned on */
    bool all;
    bool none;
    bool are_errors;
} WarningChoice;

/* Takes what follows "-W". Returns false if that means nothing. */
bool choose_warning(WarningChoice *choice, const char *word);
/* The word that was probably meant, or NULL. */
const char *suggest_warning(Arena *arena, const char *word);

void run_checks(Diagnostics *diagnostics, const Machine *machine, const WarningChoice *choice);

#endif
