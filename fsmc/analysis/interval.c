/* Between values and ordinals. A float's bits, read as sign and magnitude, are already in order. */
#include "analysis/interval.h"

#include "fsmrt_math.h"

#include <math.h>
#include <string.h>

enum { MAGNITUDE_MASK = 0x7FFFFFFF };

int64_t ordinal_of(bool is_float, Value value)
{
    if (!is_float) {
        return value.integer;
    }
    uint32_t bits = 0;
    memcpy(&bits, &value.real, sizeof bits);
    const int64_t magnitude = bits & MAGNITUDE_MASK;
    if (magnitude > ORDINAL_INFINITY) {
        return ORDINAL_NAN;
    }
    return bits > MAGNITUDE_MASK ? -1 - magnitude : magnitude;
}

Value ordinal_value(bool is_float, int64_t ordinal)
{
    Value value = {.integer = is_float ? 0 : ordinal};
    if (is_float && ordinal == ORDINAL_NAN) {
        value.real = NAN;
    } else if (is_float) {
        const float size = fsmrt_f32_from_bits((uint32_t)(ordinal < 0 ? -1 - ordinal : ordinal));
        value.real = ordinal < 0 ? -size : size;
    }
    return value;
}

int64_t rank_of(const Type *type, Value value)
{
    const bool is_float = type->kind == TYPE_FLOAT;
    const int64_t ordinal = ordinal_of(is_float, value);
    return is_float && ordinal < 0 ? ordinal + 1 : ordinal;
}

bool same_value(const Type *type, Value a, Value b)
{
    const bool is_float = type->kind == TYPE_FLOAT;
    return ordinal_of(is_float, a) == ordinal_of(is_float, b);
}

Interval interval_of_slot(const Slot *slot)
{
    switch (slot->type->kind) {
    case TYPE_FLOAT:
        if (!slot->ranged) {
            return (Interval){-1 - ORDINAL_INFINITY, ORDINAL_NAN};
        }
        /* Between two zeros, a clamp gives its high end only for a value above it. */
        if (fsmrt_equal_f32(slot->low.real, 0.0F) && fsmrt_equal_f32(slot->high.real, 0.0F)) {
            return (Interval){ORDINAL_MINUS_ZERO, 1};
        }
        /* A clamp lets either zero through a high end of either zero, but not through a low one. */
        return (Interval){ordinal_of(true, slot->low), interval_equal_to(true, slot->high).high};
    case TYPE_BOOL:
        return (Interval){0, 1};
    case TYPE_ENUM:
        return (Interval){slot->type->least, slot->type->greatest};
    case TYPE_OPAQUE:
        return (Interval){0, 0}; /* no expression can tell one from another */
    case TYPE_INTEGER:
    case TYPE_TIME:
    case TYPE_ERROR:
        return (Interval){slot->low.integer, slot->high.integer};
    }
    UNREACHABLE();
}

Interval interval_equal_to(bool is_float, Value value)
{
    const int64_t ordinal = ordinal_of(is_float, value);
    if (is_float && ordinal == ORDINAL_NAN) {
        return (Interval){ORDINAL_NAN, ORDINAL_INFINITY};
    }
    if (is_float && (ordinal == 0 || ordinal == ORDINAL_MINUS_ZERO)) {
        return (Interval){ORDINAL_MINUS_ZERO, 0};
    }
    return (Interval){ordinal, ordinal};
}

/* For positive floats. */
static int64_t shortest_decimal(Interval interval)
{
    const double low = ordinal_value(true, interval.low).real;
    double scale = 1.0;
    for (int digits = 0; digits < 6; digits++) {
        const int64_t tried = ordinal_of(true, (Value){.real = (float)(ceil(low * scale) / scale)});
        if (tried >= interval.low && tried <= interval.high) {
            return tried;
        }
        scale *= 10.0;
    }
    return interval.low;
}

int64_t interval_plainest(bool is_float, Interval interval)
{
    const int64_t nearest = fsmrt_clamp_i64(0, interval.low, interval.high);
    if (!is_float || nearest == 0 || interval.low == interval.high) {
        return nearest;
    }
    if (nearest > 0) {
        return shortest_decimal(interval);
    }
    return -1 - shortest_decimal((Interval){-1 - interval.high, -1 - interval.low});
}
