/* Reflection. */
#include "fsmrt_math.h"
#include "fsmrt_reflection.h"

static unsigned find_name(const char *(*name_of)(unsigned number), unsigned count, const char *name)
{
    for (unsigned i = 0U; i < count; i++) {
        if (fsmrt_same_name(name_of(i), name)) {
            return i;
        }
    }
    return FSMRT_NONE;
}

unsigned fsmrt_find_state(const fsmrt_machine *machine, const char *name)
{
    return find_name(machine->state_name, machine->states, name);
}

unsigned fsmrt_find_event(const fsmrt_machine *machine, const char *name)
{
    return find_name(machine->event_name, machine->events, name);
}

unsigned fsmrt_state_parent(const fsmrt_machine *machine, unsigned state)
{
    if ((machine->reflection == NULL) || (state >= machine->states)) {
        return FSMRT_NONE;
    }
    const unsigned parent = machine->reflection->states[state + 1U].parent;
    return (parent == 0U) ? FSMRT_NONE : (parent - 1U);
}

const fsmrt_field *fsmrt_field_at(const fsmrt_machine *machine, unsigned index)
{
    const fsmrt_reflection *reflection = machine->reflection;
    return ((reflection != NULL) && (index < reflection->field_count)) ? &reflection->fields[index]
                                                                       : NULL;
}

const fsmrt_field *fsmrt_find_field(const fsmrt_machine *machine, const char *name)
{
    unsigned index = 0U;
    for (;;) {
        const fsmrt_field *field = fsmrt_field_at(machine, index);
        if ((field == NULL) || fsmrt_same_name(field->name, name)) {
            return field;
        }
        index++;
    }
}

const fsmrt_field *fsmrt_parameter_at(const fsmrt_machine *machine, unsigned event, unsigned index)
{
    const fsmrt_reflection *reflection = machine->reflection;
    if ((reflection == NULL) || (event >= machine->events) ||
        (index >= reflection->events[event].parameter_count)) {
        return NULL;
    }
    return &reflection->fields[reflection->events[event].first_parameter + index];
}

uint32_t fsmrt_read_item(const void *items, size_t size, unsigned index)
{
    if (size == 1U) {
        return ((const uint8_t *)items)[index];
    }
    return (size == 2U) ? ((const uint16_t *)items)[index] : ((const uint32_t *)items)[index];
}

void fsmrt_write_item(void *items, size_t size, unsigned index, uint32_t value)
{
    if (size == 1U) {
        ((uint8_t *)items)[index] = (uint8_t)value;
    } else if (size == 2U) {
        ((uint16_t *)items)[index] = (uint16_t)value;
    } else {
        ((uint32_t *)items)[index] = value;
    }
}

static fsmrt_value clamped(const fsmrt_field *field, fsmrt_value value)
{
    fsmrt_value result = {0, 0.0F};
    if (field->type != FSMRT_TYPE_FLOAT) {
        result.integer = fsmrt_clamp_i64(value.integer, field->low.integer, field->high.integer);
    } else if (field->is_bounded) {
        result.real = fsmrt_clamp_f32(value.real, field->low.real, field->high.real);
    } else {
        result.real = value.real;
    }
    return result;
}

/* The place of the member whose value the field holds, or 0. */
static int64_t member_held(const fsmrt_field *field, const void *place)
{
    const uint32_t bits = fsmrt_read_item(place, field->size, 0U);
    const uint32_t mask = UINT32_MAX >> (32U - (field->size * 8U));
    int64_t member = field->high.integer;
    while ((member > 0) && (((uint32_t)field->values[member] & mask) != bits)) {
        member--;
    }
    return member;
}

fsmrt_value fsmrt_get(const fsmrt_field *field, const void *instance)
{
    const void *place = fsmrt_const_part(instance, field->offset);
    fsmrt_value value = {0, 0.0F};
    if (field->type == FSMRT_TYPE_FLOAT) {
        value.real = *(const float *)place;
    } else if (field->type == FSMRT_TYPE_BOOL) {
        value.integer = *(const bool *)place ? 1 : 0;
    } else if (field->values != NULL) {
        value.integer = member_held(field, place);
    } else if (field->type != FSMRT_TYPE_OPAQUE) {
        const uint32_t bits = fsmrt_read_item(place, field->size, 0U);
        const uint32_t sign = (uint32_t)1U << ((field->size * 8U) - 1U);
        const bool negative = (field->type == FSMRT_TYPE_SIGNED) && (bits >= sign);
        value.integer = (int64_t)bits - (negative ? (2 * (int64_t)sign) : 0);
    } else {
        /* It has no value to give. */
    }
    return clamped(field, value);
}

void fsmrt_set(const fsmrt_field *field, void *instance, fsmrt_value value)
{
    void *place = fsmrt_part(instance, field->offset);
    const fsmrt_value stored = clamped(field, value);
    if (field->type == FSMRT_TYPE_FLOAT) {
        *(float *)place = stored.real;
    } else if (field->type == FSMRT_TYPE_BOOL) {
        *(bool *)place = stored.integer != 0;
    } else if (field->values != NULL) {
        fsmrt_write_item(place, field->size, 0U, (uint32_t)field->values[stored.integer]);
    } else if (field->type != FSMRT_TYPE_OPAQUE) {
        fsmrt_write_item(place, field->size, 0U, (uint32_t)stored.integer);
    } else {
        /* Only the host knows its form. */
    }
}

void fsmrt_make_event(const fsmrt_machine *machine, void *room, unsigned event)
{
    const fsmrt_reflection *reflection = machine->reflection;
    const fsmrt_value zero = {0, 0.0F};
    fsmrt_clear(room, reflection->event_size);
    fsmrt_write_item(room, reflection->id_size, 0U, event);
    for (unsigned i = 0U; i < reflection->events[event].parameter_count; i++) {
        fsmrt_set(fsmrt_parameter_at(machine, event, i), room, zero);
    }
}

bool fsmrt_make_with(const fsmrt_machine *machine, void *room, unsigned event,
                     const fsmrt_value *arguments, unsigned count)
{
    if ((machine->reflection == NULL) || (event >= machine->events) ||
        (count > machine->reflection->events[event].parameter_count)) {
        return false;
    }
    fsmrt_make_event(machine, room, event);
    for (unsigned i = 0U; i < count; i++) {
        fsmrt_set(fsmrt_parameter_at(machine, event, i), room, arguments[i]);
    }
    return true;
}

unsigned fsmrt_event_id(const fsmrt_machine *machine, const void *event)
{
    return (machine->reflection != NULL)
               ? (unsigned)fsmrt_read_item(event, machine->reflection->id_size, 0U)
               : FSMRT_NONE;
}

typedef struct sending {
    const fsmrt_machine *machine;
    void *instance;
    unsigned event;
    const fsmrt_value *arguments;
    unsigned count;
    fsmrt_result result;
} sending;

static void send_from_scratch(void *scratch, void *context)
{
    sending *job = (sending *)context;
    if (fsmrt_make_with(job->machine, scratch, job->event, job->arguments, job->count)) {
        job->result = fsmrt_dispatch(job->machine, job->instance, scratch);
    }
}

fsmrt_result fsmrt_send_with(const fsmrt_machine *machine, void *instance, unsigned event,
                             const fsmrt_value *arguments, unsigned count)
{
    if (count == 0U) {
        return fsmrt_send(machine, instance, event);
    }
    sending job = {machine, instance, event, arguments, count, FSMRT_INVALID};
    if (machine->reflection != NULL) {
        machine->reflection->with_scratch(send_from_scratch, &job);
    }
    return job.result;
}
