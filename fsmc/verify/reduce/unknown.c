/* The values that an unknown can take. */
#include "verify/reduce/unknown.h"

#include "fsmrt_math.h"
#include "model/model.h"

bool has_gaps(const Type *type)
{
    if (type->kind != TYPE_ENUM) {
        return false;
    }
    const Slot slot = slot_of_type(type);
    return interval_span(interval_of_slot(&slot)) >= type->members.count;
}

Value plainest_value(const Type *type, Interval ordinals)
{
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->members.count; i++) {
        if (type->values[i] >= ordinals.low && type->values[i] <= ordinals.high) {
            return (Value){.integer = type->values[i]};
        }
    }
    const bool is_float = type->kind == TYPE_FLOAT;
    return ordinal_value(is_float, interval_plainest(is_float, ordinals));
}

Value *initial_answers(Arena *arena, const Machine *machine)
{
    Value *answers = NEW_ARRAY(arena, Value, machine->functions.count);
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            const Slot slot = answer_slot(function);
            answers[i] = default_value(&slot);
        }
    }
    return answers;
}

Interval interval_of_draw(bool is_float, Value a, Value b)
{
    if (!is_float) {
        return (Interval){fsmrt_min_i64(a.integer, b.integer), fsmrt_max_i64(a.integer, b.integer)};
    }
    const Value low = {.real = fsmrt_min_f32(a.real, b.real)};
    const int64_t high = ordinal_of(true, (Value){.real = fsmrt_max_f32(a.real, b.real)});
    /* The draw is clamped, and a clamp lets 0 through a high end of -0. */
    return (Interval){ordinal_of(true, low), high == ORDINAL_MINUS_ZERO ? 0 : high};
}

Value clamp_draw(bool is_float, Value value, Value a, Value b)
{
    Value result = {.integer = 0};
    if (is_float) {
        result.real = fsmrt_clamp_f32(value.real, fsmrt_min_f32(a.real, b.real),
                                      fsmrt_max_f32(a.real, b.real));
    } else {
        const Interval bounds = interval_of_draw(false, a, b);
        result.integer = fsmrt_clamp_i64(value.integer, bounds.low, bounds.high);
    }
    return result;
}
