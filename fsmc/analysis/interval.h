/* Values of every type on one number line, so that sets of them are intervals. An integer is its
 * own ordinal. Floats are numbered in order from minus infinity, with -0 just below 0, and NaN
 * comes after infinity. */
#ifndef FSMC_ANALYSIS_INTERVAL_H
#define FSMC_ANALYSIS_INTERVAL_H

#include "model/expr.h"

enum { ORDINAL_MINUS_ZERO = -1, ORDINAL_INFINITY = 0x7F800000, ORDINAL_NAN };

/* With both ends; empty if low > high. */
typedef struct Interval {
    int64_t low;
    int64_t high;
} Interval;

int64_t ordinal_of(bool is_float, Value value);
Value ordinal_value(bool is_float, int64_t ordinal);
/* The ordinal with both zeros as 0, so that ranks compare as the values do. Not for NaN. */
int64_t rank_of(const Type *type, Value value);
/* Unlike ==, it tells -0 from 0 and finds one NaN like another. */
bool same_value(const Type *type, Value a, Value b);

/* Every value that the slot can hold, and enough that its clamp gives each for one of them. */
Interval interval_of_slot(const Slot *slot);
/* The values that are == to this one: both zeros for either, and none for NaN. */
Interval interval_equal_to(bool is_float, Value value);
/* The member that a person would pick: the nearest to zero, or for floats a short decimal. */
int64_t interval_plainest(bool is_float, Interval interval);

static inline Interval interval_common(Interval a, Interval b)
{
    return (Interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

/* One less than the number of values, which may not fit. */
static inline uint64_t interval_span(Interval interval)
{
    return (uint64_t)interval.high - (uint64_t)interval.low;
}

#endif
