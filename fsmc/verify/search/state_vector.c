/* Packs and unpacks global states. Equal global states must give equal words, so spare bits are
 * zero. */
#include "verify/search/state_vector.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

#include <string.h>

static unsigned bits_for(uint64_t largest)
{
    unsigned bits = 0;
    for (; largest != 0; largest >>= 1U) {
        bits++;
    }
    return bits;
}

static VectorCell cell_for(size_t index, const Slot *slot)
{
    Slot stored = *slot;
    stored.ranged = false; /* a float keeps all its bits */
    const Interval range = interval_of_slot(&stored);
    return (VectorCell){index, slot->type->kind == TYPE_FLOAT, bits_for(interval_span(range)),
                        range.low};
}

static size_t total_bits(VectorCellList cells)
{
    size_t bits = 0;
    for (size_t i = 0; i < cells.count; i++) {
        bits += cells.items[i].bits;
    }
    return bits;
}

static bool has_claim(const Machine *machine, AssertionKind kind)
{
    bool found = false;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        found = found || machine->assertions.items[i]->kind == kind;
    }
    return found;
}

/* Returns the bits of the clocks and stopwatches, which are no cells. */
static size_t lay_out_time(Arena *arena, VectorLayout *layout, const Slice *slice)
{
    const Tables *tables = slice->tables;
    const Machine *machine = tables->machine;
    const bool needs_ages = has_claim(machine, ASSERT_EVENTUALLY);
    layout->labels_ticks = layout->untimed && (needs_ages || has_claim(machine, ASSERT_POSSIBLE) ||
                                               machine->assumptions.count > 0);
    layout->timer_bits = NEW_ARRAY(arena, unsigned, tables->runtime.timers);
    for (size_t i = 0; i < tables->runtime.timers; i++) {
        layout->timer_bits[i] = bits_for(
            layout->untimed ? (needs_ages ? ABSTRACT_FRESH : ABSTRACT_AGED) : slice->longest[i]);
    }
    size_t bits = tables->stopwatches.count * WORD_BITS;
    layout->clock_bits = NEW_ARRAY(arena, unsigned, machine->assertions.count);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        layout->clock_bits[i] =
            claim->kind == ASSERT_WITHIN ? bits_for((uint64_t)claim->deadline) : 0;
        bits += claim->kind == ASSERT_WITHIN ? 1 + layout->clock_bits[i] : 0;
    }
    return bits;
}

/* Returns where they end. */
static size_t place_cells(Arena *arena, VectorLayout *layout, size_t timers, size_t bit)
{
    for (size_t cell = 0; cell < timers + layout->vars.count; cell++) {
        PUSH(arena, layout->cell_starts, bit);
        bit +=
            cell < timers ? 1 + layout->timer_bits[cell] : layout->vars.items[cell - timers].bits;
    }
    PUSH(arena, layout->cell_starts, bit);
    return bit;
}

static void lay_out_labels(Arena *arena, VectorLayout *layout, const Machine *machine)
{
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        layout->claims_probe = layout->claims_probe || (claim->kind != ASSERT_STATEMENT &&
                                                        expr_holds(claim->claim, EXPR_QUERY));
    }
    /* An abstract slice has global states in the middle of a tick, where no claim applies. */
    layout->labels_late =
        !layout->claims_probe && !layout->untimed && !has_claim(machine, ASSERT_WITHIN) &&
        !has_claim(machine, ASSERT_STATEMENT) && !has_claim(machine, ASSERT_ASSUME);
    layout->unlabelled = NEW_ARRAY(arena, Word, layout->words);
    layout->identity = NEW_ARRAY(arena, Word, layout->words);
    for (size_t bit = 0; bit < layout->words * WORD_BITS; bit++) {
        if (bit >= layout->labels) {
            set_label(layout->unlabelled, bit);
        }
        if (bit >= layout->labels || bit < FIRST_CLAIM_LABEL || !layout->labels_late) {
            set_label(layout->identity, bit);
        }
    }
}

static size_t lay_out_queue(Arena *arena, VectorLayout *layout, const Slice *slice)
{
    const Machine *machine = slice->tables->machine;
    if (slice->tables->extras.deferred_queue == FSMRT_NO_QUEUE) {
        return 0;
    }
    layout->count_bits = bits_for(machine->queue_size);
    layout->event_bits = bits_for(machine->events.count - 1);
    layout->payloads = NEW_ARRAY(arena, VectorCellList, machine->events.count);
    size_t largest = 0;
    for (size_t i = 0; i < slice->unknowns.count; i++) {
        const Unknown *unknown = slice->unknowns.items[i];
        if (unknown->kind == UNKNOWN_PARAMETER && slice->cone->deferrable[unknown->event->index]) {
            VectorCellList *payload = &layout->payloads[unknown->event->index];
            const Slot *slot = &unknown->event->parameters.items[unknown->parameter];
            PUSH(arena, *payload, cell_for(unknown->parameter, slot));
            largest = total_bits(*payload) > largest ? total_bits(*payload) : largest;
        }
    }
    return layout->count_bits + machine->queue_size * (layout->event_bits + largest);
}

const VectorLayout *layout_new(Arena *arena, const Slice *slice)
{
    const Tables *tables = slice->tables;
    const Machine *machine = tables->machine;
    VectorLayout *layout = NEW(arena, VectorLayout);
    layout->labels = label_unmet(machine->assertions.count);
    layout->state_bits = bits_for(machine->states.count - 1);
    layout->untimed = slice->precision == PRECISION_ABSTRACT;
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (slice->cone->vars[i]) {
            PUSH(arena, layout->vars, cell_for(i, &machine->fields.items[i]->slot));
        }
    }
    const size_t places = (size_t)tables->extras.regions + tables->extras.memory_count;
    const size_t first_cell =
        layout->labels + 1 + places * layout->state_bits + lay_out_time(arena, layout, slice);
    const size_t bits = place_cells(arena, layout, tables->runtime.timers, first_cell) +
                        lay_out_queue(arena, layout, slice);
    layout->words = (bits + WORD_BITS - 1) / WORD_BITS;
    lay_out_labels(arena, layout, machine);
    return layout;
}

typedef struct Packer {
    Word *next;
    uint64_t held;
    unsigned count; /* of the bits held: fewer than a word's */
} Packer;

static inline void put(Packer *packer, uint64_t value, unsigned bits)
{
    packer->held |= value << packer->count;
    packer->count += bits;
    if (packer->count >= WORD_BITS) {
        *packer->next++ = (Word)packer->held;
        packer->held >>= WORD_BITS;
        packer->count -= WORD_BITS;
    }
}

static inline void put_cells(Packer *packer, VectorCellList cells, const Value *values)
{
    for (size_t i = 0; i < cells.count; i++) {
        const VectorCell *cell = &cells.items[i];
        const Value value = values[cell->index];
        const int64_t ordinal = cell->is_float ? ordinal_of(true, value) : value.integer;
        put(packer, (uint64_t)(ordinal - cell->low), cell->bits);
    }
}

static Message *deferred_at(const Instance *instance, unsigned place)
{
    return (void *)fsmrt_queued(&instance->call, instance->tables->extras.deferred_queue, place);
}

/* A clock that has passed its deadline is kept at it, since its claim is broken already. */
static void put_clocks(Packer *packer, const VectorLayout *layout, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    for (size_t i = 0; i < instance->tables->stopwatches.count; i++) {
        put(packer, instance->stopwatches[i], WORD_BITS);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        if (claim->kind == ASSERT_WITHIN) {
            put(packer, instance->waited[i] != NOT_WAITING, 1);
            put(packer, (uint64_t)fsmrt_clamp_i64(instance->waited[i], 0, claim->deadline),
                layout->clock_bits[i]);
        }
    }
}

void state_vector_pack(const VectorLayout *layout, const Instance *instance, Word *state)
{
    const fsmrt_extras *extras = &instance->tables->extras;
    assert((instance->status & FSMRT_STATUS_BUSY) == 0);
    memset(state, 0, layout->words * sizeof(Word));
    Packer packer = {&state[layout->labels / WORD_BITS], 0, layout->labels % WORD_BITS};
    put(&packer, instance->status & FSMRT_STATUS_RUNNING, 1);
    for (size_t i = 0; i < extras->regions; i++) {
        put(&packer, instance->active[i], layout->state_bits);
    }
    for (size_t i = 0; i < extras->memory_count; i++) {
        put(&packer, instance->memory[i], layout->state_bits);
    }
    put_clocks(&packer, layout, instance);
    for (size_t i = 0; i < instance->runtime.timers; i++) {
        const fsmrt_time left = instance->call.left[i];
        const uint32_t most = layout->untimed ? (1U << layout->timer_bits[i]) - 1 : UINT32_MAX;
        put(&packer, instance->call.running[i], 1);
        put(&packer, left < most ? left : most, layout->timer_bits[i]);
    }
    put_cells(&packer, layout->vars, instance->world.fields);
    if (layout->payloads) {
        const unsigned waiting = instance->waiting[extras->deferred_queue];
        put(&packer, waiting, layout->count_bits);
        for (unsigned place = 0; place < waiting; place++) {
            const Message *message = deferred_at(instance, place);
            put(&packer, message->id, layout->event_bits);
            put_cells(&packer, layout->payloads[message->id], message->arguments);
        }
    }
    if (packer.count > 0) {
        *packer.next = (Word)packer.held;
    }
}

typedef struct Unpacker {
    const Word *next;
    uint64_t held;
    unsigned count;
} Unpacker;

static inline Word take(Unpacker *unpacker, unsigned bits)
{
    if (unpacker->count < bits) {
        unpacker->held |= (uint64_t)*unpacker->next++ << unpacker->count;
        unpacker->count += WORD_BITS;
    }
    const Word value = (Word)(unpacker->held & (((uint64_t)1 << bits) - 1));
    unpacker->held >>= bits;
    unpacker->count -= bits;
    return value;
}

static inline void take_cells(Unpacker *unpacker, VectorCellList cells, Value *values)
{
    for (size_t i = 0; i < cells.count; i++) {
        const VectorCell *cell = &cells.items[i];
        const int64_t ordinal = cell->low + take(unpacker, cell->bits);
        values[cell->index] =
            cell->is_float ? ordinal_value(true, ordinal) : (Value){.integer = ordinal};
    }
}

static void take_clocks(Unpacker *unpacker, const VectorLayout *layout, Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    for (size_t i = 0; i < instance->tables->stopwatches.count; i++) {
        instance->stopwatches[i] = take(unpacker, WORD_BITS);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        if (machine->assertions.items[i]->kind == ASSERT_WITHIN) {
            const bool is_waiting = take(unpacker, 1) != 0;
            const int64_t waited = take(unpacker, layout->clock_bits[i]);
            instance->waited[i] = is_waiting ? waited : NOT_WAITING;
        }
    }
}

void state_vector_unpack(const VectorLayout *layout, Instance *instance, const Word *state)
{
    const fsmrt_extras *extras = &instance->tables->extras;
    Unpacker unpacker = {&state[layout->labels / WORD_BITS], 0, 0};
    (void)take(&unpacker, layout->labels % WORD_BITS);
    instance->status = (uint8_t)take(&unpacker, 1);
    for (size_t i = 0; i < extras->regions; i++) {
        instance->active[i] = take(&unpacker, layout->state_bits);
    }
    for (size_t i = 0; i < extras->memory_count; i++) {
        instance->memory[i] = take(&unpacker, layout->state_bits);
    }
    take_clocks(&unpacker, layout, instance);
    for (size_t i = 0; i < instance->runtime.timers; i++) {
        instance->call.running[i] = take(&unpacker, 1) != 0;
        instance->call.left[i] = take(&unpacker, layout->timer_bits[i]);
    }
    take_cells(&unpacker, layout->vars, instance->world.fields);
    if (layout->payloads) {
        const unsigned waiting = take(&unpacker, layout->count_bits);
        instance->waiting[extras->deferred_queue] = (uint8_t)waiting;
        for (unsigned place = 0; place < waiting; place++) {
            Message *message = deferred_at(instance, place);
            message->id = take(&unpacker, layout->event_bits);
            take_cells(&unpacker, layout->payloads[message->id], message->arguments);
        }
    }
}
