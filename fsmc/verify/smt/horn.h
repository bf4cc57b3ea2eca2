/* A slice and one claim as constrained Horn clauses.
 *
 * Control is explicit and data is symbolic. A *location* fixes the active states, the histories,
 * which timers run and which events are deferred. It is a predicate over the vars, the time that
 * each timer has left, and so on. Each clause is one path through one move from one location.
 *
 * A move is the start, an event, or one stretch of a tick. A stretch lets any amount of time pass,
 * up to the soonest timer. If that makes timers fall due, they fire, and the tick goes on from a
 * location in mid-tick, which also remembers the tick's inputs. If not, the tick polls and ends. */
#ifndef FSMC_VERIFY_SMT_HORN_H
#define FSMC_VERIFY_SMT_HORN_H

#include "verify/reduce/slice.h"
#include "verify/smt/term.h"
#include "verify/verify.h"

typedef struct Location {
    size_t index;
    bool in_tick;
    uint8_t status;
    uint32_t *active;
    uint32_t *memory;
    bool *running;
    VECTOR(uint32_t) deferred;
    TermList parameters; /* variables */
} Location;

typedef enum HornMoveKind {
    HORN_START,
    HORN_SEND, /* event */
    HORN_STRETCH,
    HORN_LOOK, /* no call: checks an `always` that reads nothing but the location's parameters */
} HornMoveKind;

typedef struct HornMove {
    HornMoveKind kind;
    const Event *event;
} HornMove;

/* The variable that stands for a read of an unknown. */
typedef struct HornChoice {
    const Unknown *unknown;
    Term *variable;
} HornChoice;

typedef VECTOR(HornChoice) HornChoiceList;

typedef enum HornHead {
    HEAD_LOCATION,
    HEAD_BROKEN,
    HEAD_UNCOVERED, /* the path was too long to follow, so a proof must show that it is not taken */
} HornHead;

/* from(its parameters) and condition imply the head, which for a location is to(arguments). */
typedef struct HornClause {
    const Location *from; /* NULL for the start */
    Term *condition;
    Term *
        own_condition; /* the part of it that is not the path's: that the claim is false, or true */
    HornHead head;
    const Location *to;
    TermList arguments;

    HornMove move;
    HornChoiceList choices; /* in the order read */
} HornClause;

typedef struct HornSystem {
    Terms *terms;
    VECTOR(Location *) locations;
    VECTOR(HornClause) clauses;
    Term *stretch;            /* the variable for the time that passes in a stretch */
    Term **timers;            /* by timer: the parameter for what it has left, or NULL */
    Term *tick_so_far;        /* likewise, for the length of the tick */
    bool is_projection;       /* so a run of it may be none of the machine's */
    const Expr *approximated; /* the first expression that has no exact encoding, or NULL */
} HornSystem;

/* A call that takes more steps or asks more undecided conditions is not covered. The first must be
 * below FSMRT_SETTLE_LIMIT, since a runaway is never followed to its end. */
enum { HORN_STEP_LIMIT = 600, HORN_DECISION_LIMIT = 64 };

/* What must not happen: the slice's one assertion is broken, or there is a fault. */
typedef struct HornGoal {
    ClaimKind kind;
    size_t most_paths;
    bool is_refining;        /* as Terms has it */
    const Coverage *allowed; /* if set, entering a state or taking a transition that it lacks */
} HornGoal;

/* The slice is scripted or volatile, its cone is complete, and it holds the claim's assertion, if
 * there is one, and no other. Returns NULL if it has more paths than the goal allows. */
HornSystem *horn_encode(Arena *arena, const Slice *slice, HornGoal goal, HostTicks host);

/* Whether it leads from a location to the same, with the same values. */
bool horn_changes_nothing(const HornClause *clause);

/* What a projection keeps beside the claim's own regions, their timers, and the data that flows
 * into the claim. */
typedef struct Projection {
    bool all_regions;
    bool all_data;
    bool all_timers;
} Projection;

/* projection.c: an over-approximation of the system of a slice that has an assertion. */
HornSystem *horn_project(Arena *arena, HornSystem *whole, const Slice *slice,
                         Projection projection);

#endif
