/* Writes a save. Equal instances give equal bytes: nothing of the layout in memory gets in. Between
 * calls only deferred events can be waiting, so the other queues need no record. */
#include "fsmrt_format.h"

typedef struct writer {
    const fsmrt_machine *machine;
    const fsmrt_reflection *reflection;
    const void *instance;
    uint8_t *bytes;
    size_t capacity;
    size_t size; /* goes on counting beyond the capacity */
} writer;

static const void *saved_part(const writer *out, size_t offset)
{
    return fsmrt_const_part(out->instance, offset);
}

static void put_byte(writer *out, uint32_t byte)
{
    if (out->size < out->capacity) {
        out->bytes[out->size] = (uint8_t)byte;
    }
    out->size++;
}

static void put_word(writer *out, uint32_t word)
{
    for (unsigned i = 0U; i < FSMRT_SAVE_WORD; i++) {
        put_byte(out, word >> (8U * i));
    }
}

static void put_number(writer *out, uint32_t number)
{
    uint32_t rest = number;
    while (rest > 0x7FU) {
        put_byte(out, rest | 0x80U);
        rest >>= 7U;
    }
    put_byte(out, rest);
}

static void put_characters(writer *out, const char *text)
{
    for (size_t i = 0U; text[i] != '\0'; i++) {
        put_byte(out, (uint8_t)text[i]);
    }
}

static void put_name(writer *out, const char *name)
{
    put_number(out, (uint32_t)fsmrt_name_length(name));
    put_characters(out, name);
}

/* Whether `other` has the path of `state` but for further parents. */
static bool could_pass_for(const fsmrt_reflected_state *states, unsigned other, unsigned state)
{
    unsigned wanted = state;
    if ((other == state) || !fsmrt_same_name(states[other].name, states[state].name)) {
        return false;
    }
    for (unsigned outer = other; outer != 0U; outer = states[outer].parent) {
        if (fsmrt_same_name(states[outer].name, states[wanted].name)) {
            wanted = states[wanted].parent;
        }
    }
    return wanted == 0U;
}

/* Loading would take such a double for the state itself, moved, if the state were gone. */
static bool has_double(const writer *out, unsigned state)
{
    for (unsigned other = 1U; other <= out->machine->states; other++) {
        if (could_pass_for(out->reflection->states, other, state)) {
            return true;
        }
    }
    return false;
}

/* A state's full path, since a short name changes when the machine gains a namesake; then, unless
 * it is NULL, the name of something that the state declares. */
static void put_path_characters(writer *out, unsigned state, const char *member)
{
    const fsmrt_reflected_state *states = out->reflection->states;
    const char *dot = ((state != 0U) && has_double(out, state)) ? "." : "";
    unsigned above = 0U;
    while (above != state) {
        unsigned next = state;
        while (states[next].parent != above) {
            next = states[next].parent;
        }
        put_characters(out, dot);
        put_characters(out, states[next].name);
        dot = ".";
        above = next;
    }
    if (member != NULL) {
        put_characters(out, dot);
        put_characters(out, fsmrt_last_part(member));
    }
}

static void put_path_to(writer *out, unsigned state, const char *member)
{
    writer counter = {out->machine, out->reflection, out->instance, NULL, 0U, 0U};
    put_path_characters(&counter, state, member);
    put_number(out, (uint32_t)counter.size);
    put_path_characters(out, state, member);
}

static void put_path(writer *out, unsigned state)
{
    put_path_to(out, state, NULL);
}

static void put_event(writer *out, unsigned event)
{
    put_path_to(out, out->reflection->events[event].owner, fsmrt_event_name(out->machine, event));
}

static void put_value(writer *out, const fsmrt_field *field, const void *whole)
{
    const fsmrt_value value = fsmrt_get(field, whole);
    if (field->type == FSMRT_TYPE_FLOAT) {
        uint32_t bits = 0U;
        fsmrt_copy(&bits, &value.real, sizeof bits);
        put_byte(out, FSMRT_VALUE_FLOAT);
        put_word(out, bits);
    } else if (field->type == FSMRT_TYPE_ENUM) {
        put_byte(out, FSMRT_VALUE_MEMBER);
        put_name(out, field->members[value.integer]);
    } else if (value.integer < 0) {
        put_byte(out, FSMRT_VALUE_NEGATIVE);
        put_number(out, (uint32_t)-value.integer);
    } else {
        const uint32_t other = (field->type == FSMRT_TYPE_TIME) ? (uint32_t)FSMRT_VALUE_TIME
                                                                : (uint32_t)FSMRT_VALUE_NATURAL;
        put_byte(out, (field->type == FSMRT_TYPE_BOOL) ? FSMRT_VALUE_BOOL : other);
        put_number(out, (uint32_t)value.integer);
    }
}

static void put_states(writer *out)
{
    const fsmrt_reflection *reflection = out->reflection;
    for (unsigned region = 0U; region < reflection->regions; region++) {
        const unsigned leaf = (unsigned)fsmrt_read_item(saved_part(out, reflection->active),
                                                        reflection->id_size, region);
        if (leaf != 0U) {
            put_byte(out, FSMRT_RECORD_STATE);
            put_path(out, leaf);
        }
    }
}

static void put_history(writer *out, unsigned state)
{
    const fsmrt_reflection *reflection = out->reflection;
    const fsmrt_reflected_state *history = &reflection->states[state];
    for (unsigned i = 0U; i < history->count; i++) {
        const unsigned remembered = (unsigned)fsmrt_read_item(
            saved_part(out, reflection->memory), reflection->id_size, history->first + i);
        if ((remembered != 0U) && (remembered != history->parent)) {
            put_byte(out, FSMRT_RECORD_HISTORY);
            put_path(out, state);
            put_path(out, remembered);
        }
    }
}

static fsmrt_time time_left(const writer *out, unsigned timer)
{
    return ((const fsmrt_time *)saved_part(out, out->reflection->left))[timer];
}

static bool timer_is_running(const writer *out, unsigned timer)
{
    return ((const bool *)saved_part(out, out->reflection->running))[timer];
}

/* A stopped timer has a record too: that tells one that has fired from one that is new. */
static void put_timers(writer *out)
{
    for (unsigned i = 0U; i < out->reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &out->reflection->timers[i];
        if (fsmrt_is_running_in(out->machine, out->instance, timer->state)) {
            put_byte(out, FSMRT_RECORD_TIMER);
            put_path(out, timer->state);
            put_byte(out, timer->kind);
            put_number(out, timer->place);
            put_word(out, timer->fingerprint);
            put_byte(out, timer_is_running(out, timer->timer) ? 1U : 0U);
            put_number(out, time_left(out, timer->timer));
        }
    }
}

/* The events that are sent with a delay, or else those of each `timer`. */
static void put_delayed(writer *out, bool of_timers)
{
    for (unsigned id = 0U; id < out->machine->events; id++) {
        const fsmrt_reflected_event *event = &out->reflection->events[id];
        if ((event->is_timer == of_timers) && (event->timer != FSMRT_NONE) &&
            timer_is_running(out, event->timer)) {
            put_byte(out, of_timers ? FSMRT_RECORD_COUNTDOWN : FSMRT_RECORD_DELAYED);
            put_event(out, id);
            put_number(out, time_left(out, event->timer));
        }
    }
}

static void put_stopwatches(writer *out)
{
    for (unsigned i = 0U; i < out->reflection->stopwatch_count; i++) {
        put_byte(out, FSMRT_RECORD_ELAPSED);
        put_path(out, out->reflection->stopwatches[i]);
        put_number(out, ((const fsmrt_time *)saved_part(out, out->reflection->elapsed))[i]);
    }
}

static void put_deferred(writer *out, const void *event)
{
    const unsigned id = (unsigned)fsmrt_read_item(event, out->reflection->id_size, 0U);
    const unsigned count = out->reflection->events[id].parameter_count;
    put_byte(out, FSMRT_RECORD_DEFERRED);
    put_event(out, id);
    for (unsigned i = 0U; i < count; i++) {
        const fsmrt_field *parameter = fsmrt_parameter_at(out->machine, id, i);
        if (parameter->type != FSMRT_TYPE_OPAQUE) {
            put_name(out, parameter->name);
            put_value(out, parameter, event);
        }
    }
    put_name(out, "");
}

static void put_records(writer *out)
{
    const fsmrt_reflection *reflection = out->reflection;
    put_states(out);
    for (unsigned state = 1U; state <= out->machine->states; state++) {
        if (fsmrt_is_history(&reflection->states[state])) {
            put_history(out, state);
        }
    }
    for (unsigned i = 0U; i < reflection->field_count; i++) {
        if (reflection->fields[i].type != FSMRT_TYPE_OPAQUE) {
            put_byte(out, FSMRT_RECORD_FIELD);
            put_path_to(out, reflection->owners[i], reflection->fields[i].name);
            put_value(out, &reflection->fields[i], out->instance);
        }
    }
    put_timers(out);
    put_delayed(out, false);
    put_delayed(out, true);
    put_stopwatches(out);
    if (reflection->queue_size != 0U) {
        const unsigned count = *(const uint8_t *)saved_part(out, reflection->deferred_count);
        for (unsigned i = 0U; i < count; i++) {
            put_deferred(out, saved_part(out, reflection->deferred + (i * reflection->event_size)));
        }
    }
    if (out->machine->seed != NULL) {
        put_byte(out, FSMRT_RECORD_GENERATOR);
        put_word(out, *(const uint32_t *)saved_part(out, reflection->generator));
    }
}

size_t fsmrt_save(const fsmrt_machine *machine, const void *instance, void *buffer, size_t capacity)
{
    if (!fsmrt_can_save(machine, instance) ||
        ((machine->reflection->is_sound != NULL) && !machine->reflection->is_sound(instance))) {
        return 0U;
    }
    writer out = {machine, machine->reflection, instance, (uint8_t *)buffer, capacity, 0U};
    put_word(&out, FSMRT_SAVE_MAGIC);
    writer size_word = out;
    put_word(&out, 0U);
    put_number(&out, out.reflection->save_version);
    put_name(&out, machine->name);
    put_number(&out, (uint32_t)machine->clock_us);
    put_number(&out, (uint32_t)(machine->clock_us >> 32U));
    put_records(&out);

    const size_t size = out.size + FSMRT_SAVE_WORD;
    if (size <= capacity) {
        put_word(&size_word, (uint32_t)size);
        put_word(&out, fsmrt_checksum(out.bytes, out.size));
    }
    return size;
}
