/* Warnings: faults that a sound machine probably has. One table of named checks drives the -W
 * options and the help, and the tests hold the manuals to it. */
#ifndef FSMC_CHECKS_CHECKS_H
#define FSMC_CHECKS_CHECKS_H

#include "base/diagnostics.h"
#include "model/machine.h"

struct Checker;

typedef struct Check {
    const char *name;
    const char *summary; /* a short phrase, without a full stop */
    void (*run)(struct Checker *checker);
    bool by_default;
    /* It came after release 1.0 and can fire on a file written for that. A plain -Werror leaves it
     * a warning, so that builds which passed go on passing. */
    bool lenient;
} Check;

/* Ends with a row whose name is NULL. */
extern const Check all_checks[];

/* The checks that options have named, with a bit for each row. A name outranks "all". */
typedef struct NamedChecks {
    uint32_t named;
    uint32_t on;
} NamedChecks;

/* What the -W options have asked for. Zeroed, it is the default set. */
typedef struct WarningChoice {
    NamedChecks enabled;
    bool all;
    bool none;
    NamedChecks promoted; /* -Werror=NAME */
    bool are_errors;      /* -Werror */
    bool all_are_errors;  /* -Werror=all */
} WarningChoice;

/* Takes what follows "-W". Returns false if that means nothing. */
bool choose_warning(WarningChoice *choice, const char *text);
/* The word that was probably meant, or NULL. */
const char *suggest_warning(Arena *arena, const char *text);

void run_checks(Diagnostics *diagnostics, const Machine *machine, const WarningChoice *choice);

#endif
