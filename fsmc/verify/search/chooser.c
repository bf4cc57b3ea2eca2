/* The combinations form a tree, since what is read depends on what was decided. It is walked depth
 * first by replaying the trail of decisions and advancing the last one that has another option.
 *
 * Nothing is lost by deciding late: an unknown that a run never reads cannot affect it, and the
 * options at each decision together cover all that was still possible. */
#include "verify/search/chooser.h"

#include "fsmrt_math.h"
#include "model/evaluate.h"

/* Of each class between two hints: its plainest value, both ends, and the middle. */
enum { SAMPLES_PER_CLASS = 4 };

Chooser *chooser_new(Arena *arena, const Slice *slice, uint64_t listed_values)
{
    Chooser *chooser = NEW(arena, Chooser);
    chooser->listed_values = listed_values;
    chooser->known = NEW_ARRAY(arena, Narrowed, slice->unknowns.count);
    chooser->answers = NEW_ARRAY(arena, Narrowed, slice->cone->machine->functions.count);
    return chooser;
}

void chooser_begin(Chooser *chooser)
{
    chooser->depth = 0;
    chooser->draw_count = 0;
    chooser->inconsistent = false;
    chooser->began = ++chooser->now;
}

bool chooser_next(Chooser *chooser)
{
    for (; chooser->length > 0; chooser->length--) {
        Branching *last = &chooser->trail[chooser->length - 1];
        if (++last->taken < last->count) {
            return true;
        }
    }
    return false;
}

void chooser_forget_answers(Chooser *chooser)
{
    chooser->now++;
}

uint32_t chooser_pick(Chooser *chooser, uint32_t count)
{
    assert(count > 0);
    if (count == 1) {
        return 0;
    }
    if (chooser->depth == DECISION_LIMIT) {
        chooser->too_deep = true;
        return 0;
    }
    if (chooser->depth == chooser->length) {
        chooser->trail[chooser->length++] = (Branching){0, count};
    }
    return chooser->trail[chooser->depth++].taken;
}

Interval *chooser_interval(Chooser *chooser, const Unknown *unknown)
{
    Narrowed *known = &chooser->known[unknown->index];
    const uint64_t oldest = unknown->lifetime == LASTS_FOR_CALL ? chooser->began : chooser->now;
    if (unknown->lifetime == LASTS_FOR_READ || known->since < oldest) {
        *known = (Narrowed){unknown->range, chooser->now};
    }
    return &known->interval;
}

void chooser_note_answer(Chooser *chooser, const Unknown *unknown)
{
    Narrowed *all = &chooser->answers[unknown->query->index];
    const Interval latest = chooser->known[unknown->index].interval;
    all->interval = all->since < chooser->began ? latest : interval_common(all->interval, latest);
    all->since = chooser->now;
    chooser->inconsistent = chooser->inconsistent || all->interval.low > all->interval.high;
}

/* How many boundaries are at or below the ordinal. */
static size_t rank(const Partition *partition, int64_t ordinal)
{
    size_t low = 0;
    for (size_t high = partition->boundaries.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (partition->boundaries.items[middle] <= ordinal) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* One of the classes into which the partition's boundaries cut the interval. */
static Interval pick_class(Chooser *chooser, const Partition *partition, Interval interval)
{
    const size_t first = rank(partition, interval.low);
    const size_t last = rank(partition, interval.high);
    const size_t picked = first + chooser_pick(chooser, (uint32_t)(last - first + 1));
    return (Interval){picked == first ? interval.low : partition->boundaries.items[picked - 1],
                      picked == last ? interval.high : partition->boundaries.items[picked] - 1};
}

static int64_t sample(Chooser *chooser, const Unknown *unknown, Interval interval)
{
    if (interval_span(interval) > chooser->sampled_span) {
        chooser->sampled = unknown;
        chooser->sampled_span = interval_span(interval);
    }
    const Interval range = pick_class(chooser, unknown->partition, interval);
    const int64_t samples[SAMPLES_PER_CLASS] = {interval_plainest(unknown->is_float, range),
                                                range.low, range.high,
                                                range.low + (int64_t)(interval_span(range) / 2)};
    return samples[chooser_pick(chooser, range.low == range.high ? 1 : SAMPLES_PER_CLASS)];
}

static int64_t pick_value(Chooser *chooser, const Unknown *unknown, Interval interval)
{
    if (interval.low == interval.high) {
        return interval.low;
    }
    if (unknown->has_gaps) {
        return unknown->type->values[chooser_pick(chooser, (uint32_t)unknown->type->members.count)];
    }
    if (!unknown->partition->exact) {
        return interval_plainest(unknown->is_float,
                                 pick_class(chooser, unknown->partition, interval));
    }
    if (interval_span(interval) >= chooser->listed_values) {
        return sample(chooser, unknown, interval);
    }
    /* The plainest comes first, so that it is the one that a script shows. */
    const uint32_t count = (uint32_t)interval_span(interval) + 1;
    const uint32_t start = (uint32_t)(interval_plainest(false, interval) - interval.low);
    return interval.low + (start + chooser_pick(chooser, count)) % count;
}

Value chooser_read(Chooser *chooser, const Unknown *unknown)
{
    Interval *interval = chooser_interval(chooser, unknown);
    const int64_t picked = pick_value(chooser, unknown, *interval);
    *interval = (Interval){picked, picked};
    return ordinal_value(unknown->is_float, picked);
}

Value chooser_draw(Chooser *chooser, const Unknown *unknown, Value a, Value b)
{
    const int64_t picked = pick_value(chooser, unknown, interval_of_draw(unknown->is_float, a, b));
    const Value value =
        clamp_draw(unknown->is_float, ordinal_value(unknown->is_float, picked), a, b);
    if (chooser->draw_count < DECISION_LIMIT) {
        chooser->draws[chooser->draw_count++] = value;
    } else {
        chooser->too_deep = true;
    }
    return value;
}

typedef struct Outcomes {
    Interval parts[4];
    bool answers[4];
    uint32_t count;
} Outcomes;

/* Parts come in order, so neighbours with one answer can be one outcome. */
static void add_outcome(Outcomes *outcomes, Interval part, Interval possible, bool answer)
{
    part = interval_common(part, possible);
    if (part.low > part.high) {
        return;
    }
    if (outcomes->count > 0 && outcomes->answers[outcomes->count - 1] == answer) {
        outcomes->parts[outcomes->count - 1].high = part.high;
        return;
    }
    outcomes->parts[outcomes->count] = part;
    outcomes->answers[outcomes->count++] = answer;
}

bool chooser_compare(Chooser *chooser, const Unknown *unknown, Interval *interval, Operator op,
                     Value operand)
{
    if (unknown->has_gaps) {
        interval->low = interval->high = pick_value(chooser, unknown, *interval);
    }
    const bool unordered = op == OPERATOR_NOT_EQUAL; /* the answer when either side is NaN */
    const Interval equal = interval_equal_to(unknown->is_float, operand);
    if (equal.low > equal.high) {
        return unordered;
    }
    /* No unknown that is compared is as wide as 64 bits, so saturating loses no value of one. */
    const int64_t top = unknown->is_float ? ORDINAL_INFINITY : INT64_MAX;
    Outcomes outcomes = {.count = 0};
    add_outcome(&outcomes, (Interval){INT64_MIN, fsmrt_subtract_i64(equal.low, 1)}, *interval,
                integer_operation(op, -1, 0) != 0);
    add_outcome(&outcomes, equal, *interval, integer_operation(op, 0, 0) != 0);
    add_outcome(&outcomes, (Interval){fsmrt_add_i64(equal.high, 1), top}, *interval,
                integer_operation(op, 1, 0) != 0);
    if (unknown->is_float) {
        add_outcome(&outcomes, (Interval){ORDINAL_NAN, ORDINAL_NAN}, *interval, unordered);
    }
    const uint32_t picked = chooser_pick(chooser, outcomes.count);
    *interval = outcomes.parts[picked];
    return outcomes.answers[picked];
}
