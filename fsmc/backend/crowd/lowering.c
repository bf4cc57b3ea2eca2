/* Adding instructions to a routine. */
#include "backend/crowd/lowering.h"

size_t add_instruction(Lowering *lowering, Instruction instruction)
{
    PUSH(lowering->arena, lowering->routine.code, instruction);
    return lowering->routine.code.count - 1;
}

size_t call1(Lowering *lowering, LaneType type, const char *name, size_t a)
{
    return add_instruction(lowering, (Instruction){LANE_CALL, type, name, {a}, 1, 0, 0});
}

size_t call2(Lowering *lowering, LaneType type, const char *name, size_t a, size_t b)
{
    return add_instruction(lowering, (Instruction){LANE_CALL, type, name, {a, b}, 2, 0, 0});
}

size_t call3(Lowering *lowering, LaneType type, const char *name, size_t a, size_t b, size_t c)
{
    return add_instruction(lowering, (Instruction){LANE_CALL, type, name, {a, b, c}, 3, 0, 0});
}

size_t constant_bits(Lowering *lowering, LaneType type, uint32_t bits)
{
    return add_instruction(lowering,
                           (Instruction){.kind = LANE_CONSTANT, .type = type, .bits = bits});
}

size_t read_column(Lowering *lowering, LaneType type, size_t column)
{
    return add_instruction(lowering,
                           (Instruction){.kind = LANE_READ, .type = type, .column = column});
}

void wake(Lowering *lowering, size_t mask)
{
    add_instruction(lowering,
                    (Instruction){LANE_WAKE, LANE_MASK, NULL, {lowering->reached, mask}, 2, 0, 0});
}

void give_up(Lowering *lowering, const char *reason, Span span)
{
    Obstacle *obstacle = &lowering->routine.obstacle;
    const bool always = lowering->reached == 0;
    if (obstacle->reason == NULL || (always && !obstacle->always)) {
        *obstacle = (Obstacle){reason, span, always};
    }
    wake(lowering, lowering->reached);
}

size_t narrow(Lowering *lowering, size_t condition, bool value)
{
    return call2(lowering, LANE_MASK, "and", lowering->reached,
                 value ? condition : call1(lowering, LANE_MASK, "not", condition));
}
