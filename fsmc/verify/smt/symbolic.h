/* Symbolic execution of a slice; private to this folder.
 *
 * The real runtime selects transitions, exits, enters and keeps the queues, so those rules are not
 * restated here. Its guards and effects are evaluated to terms instead of values. Where it needs a
 * condition that the path has not yet decided, the path forks: the move is run again and again,
 * once for each way that its conditions can go. */
#ifndef FSMC_VERIFY_SMT_SYMBOLIC_H
#define FSMC_VERIFY_SMT_SYMBOLIC_H

#include "verify/smt/codes.h"
#include "verify/smt/horn.h"

/* path.c: the conditions that one run of a move has met. */
typedef struct PathDecision {
    const Term *condition;
    bool value;
} PathDecision;

typedef struct SymbolicPath {
    Terms *terms;
    uint64_t number;
    Term *condition;
    PathDecision trail[HORN_DECISION_LIMIT];
    size_t length; /* of the trail */
    size_t depth;  /* how much of it this run has followed */
    bool is_cut;   /* it is too long, and the rest of the run means nothing */
} SymbolicPath;

void path_begin(SymbolicPath *path);
/* Moves to the next way for the conditions to go. After the last it returns false. */
bool path_next(SymbolicPath *path);
bool path_decide(SymbolicPath *path, Term *condition);
void path_require(SymbolicPath *path, Term *condition);

/* An event in the runtime's queues. */
typedef struct SymbolicEvent {
    uint32_t id;
    Term **arguments;
} SymbolicEvent;

typedef struct Executor {
    HornSystem *system;
    Terms *terms;
    const Slice *slice;
    const Machine *machine; /* the slice's */
    SymbolicPath path;

    fsmrt_tables runtime;
    fsmrt_call call;
    uint8_t status;
    uint8_t waiting[QUEUE_KINDS];

    Term **vars;   /* by Field.index */
    Term **locals; /* by Local.index */
    Term **left;   /* by timer, while it runs */
    Term **stopwatches;
    Term *dt;

    HornChoiceList choices;
    size_t reads;   /* of unknowns that last for one read */
    size_t effects; /* actions and assignments, after which answers may change */
    Term *broken;   /* under this condition, the run has broken the claim */
} Executor;

/* expressions.c */
void executor_find_landmarks(Executor *executor);
Term *executor_unknown(Executor *executor, const Unknown *unknown);
Term *executor_constant(Executor *executor, const Type *type, Value value);
bool executor_in(const Executor *executor, const State *state);
Term *executor_evaluate(Executor *executor, const Expr *expr);
void executor_execute(Executor *executor, const Block *block);
void executor_start_timer(Executor *executor, size_t timer, Term *duration);

/* The runtime's own counts only say whether a timer falls due in this stretch, which it sees as one
 * unit long. Executor.left has the real ones. */
enum { STRETCH_DUE = 1, STRETCH_NOT_DUE };

/* moves.c: what running a move needs beside an executor, which comes first. */
typedef struct Mover {
    Executor executor;
    HornGoal goal;
    const Assertion *assertion; /* the slice's, or NULL */
    HostTicks host;
    bool looks;          /* the claim is checked by HORN_LOOK */
    bool rests_anywhere; /* a tick is no more than its stretches, so none ends in mid-tick */

    bool in_tick;
    Term *tick_so_far; /* its length, or NULL if that does not matter */
    Term *clock;       /* of a `within` or an `eventually`: -1 while it is stopped */
    int64_t deadline;  /* at which it stays */

    size_t steps;
    bool time_is_owed; /* this stretch's time passes when the machine has first settled */
    bool is_idling;    /* the runtime is going through steps that the real tick does not make */
} Mover;

void mover_init(Mover *mover, HornSystem *system, const Slice *slice, HornGoal goal,
                HostTicks host);
/* Runs the move along the current path, from the state that the mover holds. */
void mover_run(Mover *mover, HornMove move);

#endif
