/* Fused steps as a flat step table: cells, by leaf and trigger, that point into one string of
 * bytes. A byte is an opcode, and a test or a store is followed by its operands. Steps share their
 * tails. Position 0 stands for a step that does nothing.
 *
 * Opcodes are numbered for each machine. The lowest store their own number as the first region's
 * leaf, and end the step as handled. Then come the actions that have no arguments, the other
 * moves, and last the tests. */
#ifndef FSMC_BACKEND_FUSED_STEP_TABLE_H
#define FSMC_BACKEND_FUSED_STEP_TABLE_H

#include "backend/fused/graph.h"

enum { OPCODE_LIMIT = 256 };

typedef enum OpcodeKind {
    OPCODE_LEAF,
    OPCODE_ACTION, /* `effect`, which is one such action */
    OPCODE_EFFECT, /* `effect`, a part of one in the tables */
    OPCODE_PLAIN,  /* `node`, which needs no operand */
    OPCODE_TEST,   /* `node`; then where to go if it fails */
    OPCODE_STORE,  /* to node->array; then the place and the value */
    /* On node->array; then the place, a count, so many values with where to go for each, and where
     * to go for any other. */
    OPCODE_SWITCH,
    OPCODE_JUMP, /* then where to */
} OpcodeKind;

typedef struct Opcode {
    OpcodeKind kind;
    const StepNode *node;
    Effect effect;
    size_t number;
} Opcode;

typedef struct TableStep TableStep;

/* One opcode with its operands, and what follows it. Equal ones are shared. */
struct TableStep {
    Opcode *opcode;
    const StepNode *node; /* for its operands */
    TableStep *next;      /* NULL after one that returns or goes elsewhere; for a jump, where to */
    size_t length;        /* in opcodes, to the end of its chain */
    size_t position;      /* of its first copy */
    size_t id;
};

typedef struct PlacedStep {
    const TableStep *step;
    size_t position;
} PlacedStep;

typedef struct StepTable {
    VECTOR(Opcode *) opcodes; /* from the first action on, by number */
    size_t first_action;
    size_t actions;
    size_t tests;

    VECTOR(PlacedStep) string;
    TableStep **steps;    /* by StepNode.id; NULL for one that does nothing */
    size_t position_size; /* 1, or 2 with the low byte first */
    size_t length;

    /* With several regions there is one row, and each step finds the leaves for itself. */
    StepNodeList columns;
    StateList rows;     /* a state for each */
    size_t first_state; /* without `row_of`, a leaf's row is its index less this */
    size_t *row_of;     /* by State.index, if that takes fewer bytes; or NULL */

    size_t bytes;    /* of the cells and the string */
    size_t estimate; /* with the code that they need */
} StepTable;

/* `start` is a further step with no cell, or NULL. Returns NULL if opcodes or positions run out. */
const StepTable *build_step_table(Arena *arena, const Tables *tables, const StepGraph *graph,
                                  StepNodeList columns, const StepNode *start);

size_t step_position(const StepTable *table, const StepNode *node);
/* The step in one cell. */
const StepNode *step_in_cell(const StepTable *table, size_t row, size_t column);

#endif
