/* What the lowering of expressions and of statements share. */
#ifndef FSMC_BACKEND_CROWD_LOWERING_H
#define FSMC_BACKEND_CROWD_LOWERING_H

#include "backend/crowd/lanes.h"

/* An instruction, and how to read its lanes if they are integers. */
typedef struct Lanes {
    size_t at;
    bool is_unsigned; /* the top bit may be set, and is no sign */
} Lanes;

typedef struct LocalLanes {
    const Local *local;
    Lanes lanes;
} LocalLanes;

typedef struct Lowering {
    Arena *arena;
    const Tables *tables;
    StateList leaves;
    Routine routine;
    size_t reached; /* the mask of the lanes that get to the code being lowered */
    VECTOR(LocalLanes) locals;
} Lowering;

size_t add_instruction(Lowering *lowering, Instruction instruction);
size_t call1(Lowering *lowering, LaneType type, const char *name, size_t a);
size_t call2(Lowering *lowering, LaneType type, const char *name, size_t a, size_t b);
size_t call3(Lowering *lowering, LaneType type, const char *name, size_t a, size_t b, size_t c);
size_t constant_bits(Lowering *lowering, LaneType type, uint32_t bits);
size_t read_column(Lowering *lowering, LaneType type, size_t column);
/* Wakes those of the reached lanes that are in `mask`. */
void wake(Lowering *lowering, size_t mask);
/* Wakes all the reached lanes. */
void give_up(Lowering *lowering, const char *reason, Span span);
/* The reached lanes where `condition` has this value. */
size_t narrow(Lowering *lowering, size_t condition, bool value);

/* lower_expr.c */
Lanes lower_expr(Lowering *lowering, const Expr *expr);

#endif
