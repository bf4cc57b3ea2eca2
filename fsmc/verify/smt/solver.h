/* Decides Horn clauses with Z3, which runs as another process. Its word is not taken for either
 * answer: an invariant is checked again here, and a counterexample is for the caller to replay. */
#ifndef FSMC_VERIFY_SMT_SOLVER_H
#define FSMC_VERIFY_SMT_SOLVER_H

#include "verify/smt/smtlib.h"
#include "verify/walk/trace.h"

typedef enum SolverOutcome {
    SOLVER_PROVED,
    SOLVER_COUNTEREXAMPLE,
    SOLVER_UNCOVERED,   /* it reaches a path that was too long to follow */
    SOLVER_GAVE_UP,     /* its effort was spent, or it was stopped */
    SOLVER_UNCONFIRMED, /* its answer failed the check, or could not be read */
    SOLVER_MISSING,
} SolverOutcome;

typedef struct Solver {
    Arena *arena;
    HornSystem *system;
    HostTicks host;
    /* In Z3's own units of work, so that no verdict depends on the speed of the computer. */
    uint32_t effort;
    bool tries_variants; /* if Spacer gives up, other settings get half the effort each */
    size_t memory;
    /* Called many times a second; false stops Z3. */
    bool (*keep_waiting)(void *listener, double seconds_so_far);
    void *listener;

    Trace trace; /* of a counterexample, unless the system is a projection */
} Solver;

SolverOutcome solver_decide(Solver *solver);

/* Private to this folder. */

/* z3.c: runs the commands, which it frees. The answers are empty if Z3 did not run to its end. */
SexprList z3_ask(const Solver *solver, Buffer *commands, bool *is_missing);
/* derivation.c: turns Z3's proof that a clause without a location is reached into solver->trace. */
SolverOutcome solver_follow(Solver *solver, const Sexpr *proof);

#endif
