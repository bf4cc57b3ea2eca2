/* Says what kept a search from its end, which is usually one variable. */
#include "verify/model_checker.h"

#include "sim/text.h"

#include <stdlib.h>

/* How many global states are looked at to find the var that varies most, and how many values a var
 * or a timer must have among them to get the blame. */
enum { SURVEYED = 4096, BLAMED_VALUES = 32 };

static int compare_values(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* `place` counts through the layout's vars and then the timers. */
static size_t distinct_values(const Search *search, size_t place)
{
    const VectorLayout *layout = search->explorer->layout;
    Instance *instance = &search->explorer->instance;
    const size_t count = search->store.count < SURVEYED ? search->store.count : SURVEYED;
    int64_t values[SURVEYED];
    for (size_t i = 0; i < count; i++) {
        const uint32_t state = (uint32_t)((uint64_t)i * search->store.count / count);
        state_vector_unpack(layout, instance, store_state(&search->store, state));
        values[i] = place < layout->vars.count
                        ? instance->world.fields[layout->vars.items[place].index].integer
                        : instance->call.left[place - layout->vars.count];
    }
    qsort(values, count, sizeof *values, compare_values);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct += i == 0 || values[i] != values[i - 1] ? 1 : 0;
    }
    return distinct;
}

static void add_widest_cell(Buffer *out, const Search *search)
{
    const Explorer *explorer = search->explorer;
    const VectorCellList vars = explorer->layout->vars;
    size_t widest = SIZE_MAX;
    size_t most = BLAMED_VALUES - 1;
    for (size_t place = 0; place < vars.count + explorer->instance.runtime.timers; place++) {
        const size_t distinct = distinct_values(search, place);
        if (distinct > most) {
            most = distinct;
            widest = place;
        }
    }
    if (widest < vars.count) {
        buffer_printf(
            out, "; '%s' takes the most values, so a narrower range for it may help",
            explorer->slice->cone->machine->fields.items[vars.items[widest].index]->slot.name);
    } else if (widest != SIZE_MAX) {
        buffer_add(out, "; a timer takes the most values, so if your host has a fixed tick, giving "
                        "it with --tick may help");
    }
}

static void add_sampled(Buffer *out, const Unknown *unknown)
{
    buffer_printf(out, "'%s%s' (", unknown->name,
                  unknown->kind == UNKNOWN_ANSWER || unknown->kind == UNKNOWN_DRAW ? "()" : "");
    text_place(out, unknown->span);
    buffer_add(out,
               ") has too many values to try them all and is not just compared with constants, "
               "so it was sampled");
}

static void add_ending(Buffer *out, const Search *search)
{
    const unsigned long found = search->store.count;
    if (search->ending == ENDING_MEMORY) {
        buffer_printf(out, "the search ran out of memory (--max-memory) at %lu states", found);
    } else if (search->ending == ENDING_STEPS) {
        buffer_printf(out,
                      "the search gave up at %lu states: with so many combinations of inputs "
                      "and values in each, it would need a higher --max-states",
                      found);
    } else {
        buffer_printf(out, "the search stopped at %lu states (--max-states)", found - 1);
    }
    add_widest_cell(out, search);
}

const char *reason_undecided(const ModelCheck *check, const Verifier *verifier)
{
    const Search *search = &check->search;
    const Chooser *chooser = search->explorer->chooser;
    const Field *dt_var = check->slice->dt_var;
    Buffer text = {0};
    if (chooser->sampled) {
        add_sampled(&text, chooser->sampled);
    } else if (chooser->too_deep) {
        buffer_printf(&text, "one call reads more than %d unknown values", (int)DECISION_LIMIT);
    } else if (!model_check_tried_all_moves(check, verifier)) {
        buffer_printf(
            &text, "'%s' depends on the length of a tick, which was only sampled; --tick fixes it",
            dt_var ? dt_var->slot.name : "dt");
    } else if (search->ending == ENDING_COMPLETE || search->ending == ENDING_SATISFIED) {
        buffer_add(&text, "an overflow or a runaway may hide a break");
    } else {
        add_ending(&text, search);
    }
    return buffer_finish(&text, verifier->arena);
}
