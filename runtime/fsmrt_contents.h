/* What an instance holds, as records that go by names alone. Private.
 *
 * Saving encodes these records, loading decodes them into a draft, and migration hands them from
 * one build's instance straight to the other's draft. They come in the order that docs/saving.md
 * gives. Between calls only deferred events can be waiting, so the other queues have no record. */
#ifndef FSMRT_CONTENTS_H
#define FSMRT_CONTENTS_H

#include "fsmrt_paths.h"
#include "fsmrt_save.h"

/* These have no letter in a save. An argument follows its event, and one without a name ends the
 * event. An opaque value is never saved, but it does migrate. */
#define FSMRT_RECORD_ARGUMENT 0x01U
#define FSMRT_VALUE_OPAQUE 0x01U

typedef struct fsmrt_saved_value {
    uint32_t tag; /* FSMRT_VALUE_BOOL and so on */
    fsmrt_value number;
    fsmrt_text bytes; /* the name of an enum's member, or an opaque value itself */
} fsmrt_saved_value;

/* Members that its kind has no use for are zero. */
typedef struct fsmrt_save_record {
    uint32_t kind;         /* FSMRT_RECORD_STATE and so on */
    fsmrt_path state;      /* the one that it is about, or that declares `name` */
    fsmrt_path remembered; /* by a history */
    fsmrt_text name;       /* of a field, an event or a parameter */
    fsmrt_saved_value value;
    uint32_t number; /* time left, time elapsed, or the generator */
    unsigned timer_kind;
    unsigned place;
    uint32_t fingerprint;
    bool running;
} fsmrt_save_record;

typedef struct fsmrt_listing {
    const fsmrt_machine *machine;
    const void *instance;
    void (*take)(void *taker, const fsmrt_save_record *record);
    void *taker;
} fsmrt_listing;

static inline fsmrt_save_record fsmrt_blank_record(uint32_t kind)
{
    fsmrt_save_record record;
    fsmrt_clear(&record, sizeof record);
    record.kind = kind;
    return record;
}

static inline fsmrt_save_record fsmrt_record_about(const fsmrt_listing *list, uint32_t kind,
                                                   unsigned state, const char *name)
{
    fsmrt_save_record record = fsmrt_blank_record(kind);
    record.state = fsmrt_path_to(list->machine, state);
    record.name = fsmrt_text_of(fsmrt_last_part(name));
    return record;
}

static inline const void *fsmrt_listed_part(const fsmrt_listing *list, size_t offset)
{
    return fsmrt_const_part(list->instance, offset);
}

static inline uint32_t fsmrt_tag_of(fsmrt_type type, bool is_negative)
{
    static const uint8_t tags[] = {FSMRT_VALUE_BOOL,  FSMRT_VALUE_NATURAL, FSMRT_VALUE_NATURAL,
                                   FSMRT_VALUE_FLOAT, FSMRT_VALUE_TIME,    FSMRT_VALUE_MEMBER,
                                   FSMRT_VALUE_OPAQUE}; /* in the order of fsmrt_type */
    const uint32_t tag = tags[type];
    return ((tag == FSMRT_VALUE_NATURAL) && is_negative) ? (uint32_t)FSMRT_VALUE_NEGATIVE : tag;
}

static inline void fsmrt_list_value(const fsmrt_listing *list, uint32_t kind, unsigned owner,
                                    const fsmrt_field *field, const void *whole)
{
    fsmrt_save_record record = fsmrt_record_about(list, kind, owner, field->name);
    fsmrt_saved_value *value = &record.value;
    value->number = fsmrt_get(field, whole);
    value->tag = fsmrt_tag_of(field->type, value->number.integer < 0);
    if (field->type == FSMRT_TYPE_ENUM) {
        value->bytes = fsmrt_text_of(field->members[value->number.integer]);
    }
    if (field->type == FSMRT_TYPE_OPAQUE) {
        value->bytes.bytes = (const uint8_t *)fsmrt_const_part(whole, field->offset);
        value->bytes.length = field->size;
    }
    list->take(list->taker, &record);
}

static inline void fsmrt_list_states(const fsmrt_listing *list)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    for (unsigned region = 0U; region < reflection->regions; region++) {
        const unsigned leaf = (unsigned)fsmrt_read_item(fsmrt_listed_part(list, reflection->active),
                                                        reflection->id_size, region);
        if (leaf != 0U) {
            const fsmrt_save_record record = fsmrt_record_about(list, FSMRT_RECORD_STATE, leaf, "");
            list->take(list->taker, &record);
        }
    }
}

static inline void fsmrt_list_history(const fsmrt_listing *list, unsigned state)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    const fsmrt_reflected_state *history = &reflection->states[state];
    for (unsigned i = 0U; i < history->count; i++) {
        const unsigned remembered = (unsigned)fsmrt_read_item(
            fsmrt_listed_part(list, reflection->memory), reflection->id_size, history->first + i);
        if ((remembered != 0U) && (remembered != history->parent)) {
            fsmrt_save_record record = fsmrt_record_about(list, FSMRT_RECORD_HISTORY, state, "");
            record.remembered = fsmrt_path_to(list->machine, remembered);
            list->take(list->taker, &record);
        }
    }
}

static inline void fsmrt_note_time_left(const fsmrt_listing *list, unsigned timer,
                                        fsmrt_save_record *record)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    record->number = ((const fsmrt_time *)fsmrt_listed_part(list, reflection->left))[timer];
    record->running = ((const bool *)fsmrt_listed_part(list, reflection->running))[timer];
}

/* A stopped timer has a record too: that tells one that has fired from one that is new. */
static inline void fsmrt_list_timers(const fsmrt_listing *list)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    for (unsigned i = 0U; i < reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &reflection->timers[i];
        if (fsmrt_is_running_in(list->machine, list->instance, timer->state)) {
            fsmrt_save_record record =
                fsmrt_record_about(list, FSMRT_RECORD_TIMER, timer->state, "");
            record.timer_kind = timer->kind;
            record.place = timer->place;
            record.fingerprint = timer->fingerprint;
            fsmrt_note_time_left(list, timer->timer, &record);
            list->take(list->taker, &record);
        }
    }
}

static inline fsmrt_save_record fsmrt_record_about_event(const fsmrt_listing *list, uint32_t kind,
                                                         unsigned event)
{
    return fsmrt_record_about(list, kind, list->machine->reflection->events[event].owner,
                              fsmrt_event_name(list->machine, event));
}

/* The events that are sent with a delay, or else those of each `timer`. */
static inline void fsmrt_list_delayed(const fsmrt_listing *list, uint32_t kind)
{
    for (unsigned id = 0U; id < list->machine->events; id++) {
        const fsmrt_reflected_event *event = &list->machine->reflection->events[id];
        if ((event->is_timer == (kind == FSMRT_RECORD_COUNTDOWN)) && (event->timer != FSMRT_NONE)) {
            fsmrt_save_record record = fsmrt_record_about_event(list, kind, id);
            fsmrt_note_time_left(list, event->timer, &record);
            if (record.running) {
                list->take(list->taker, &record);
            }
        }
    }
}

static inline void fsmrt_list_stopwatches(const fsmrt_listing *list)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    for (unsigned i = 0U; i < reflection->stopwatch_count; i++) {
        fsmrt_save_record record =
            fsmrt_record_about(list, FSMRT_RECORD_ELAPSED, reflection->stopwatches[i], "");
        record.number = ((const fsmrt_time *)fsmrt_listed_part(list, reflection->elapsed))[i];
        list->take(list->taker, &record);
    }
}

static inline void fsmrt_list_event(const fsmrt_listing *list, const void *event)
{
    const unsigned id = fsmrt_event_id(list->machine, event);
    fsmrt_save_record record = fsmrt_record_about_event(list, FSMRT_RECORD_DEFERRED, id);
    list->take(list->taker, &record);
    for (unsigned i = 0U; i < list->machine->reflection->events[id].parameter_count; i++) {
        fsmrt_list_value(list, FSMRT_RECORD_ARGUMENT, 0U, fsmrt_parameter_at(list->machine, id, i),
                         event);
    }
    record = fsmrt_blank_record(FSMRT_RECORD_ARGUMENT);
    list->take(list->taker, &record);
}

static inline void fsmrt_list_contents(const fsmrt_listing *list)
{
    const fsmrt_reflection *reflection = list->machine->reflection;
    fsmrt_list_states(list);
    for (unsigned state = 1U; state <= list->machine->states; state++) {
        if (fsmrt_is_history(&reflection->states[state])) {
            fsmrt_list_history(list, state);
        }
    }
    for (unsigned i = 0U; i < reflection->field_count; i++) {
        fsmrt_list_value(list, FSMRT_RECORD_FIELD, reflection->owners[i], &reflection->fields[i],
                         list->instance);
    }
    fsmrt_list_timers(list);
    fsmrt_list_delayed(list, FSMRT_RECORD_DELAYED);
    fsmrt_list_delayed(list, FSMRT_RECORD_COUNTDOWN);
    fsmrt_list_stopwatches(list);
    if (reflection->queue_size != 0U) {
        const unsigned count =
            *(const uint8_t *)fsmrt_listed_part(list, reflection->deferred_count);
        for (unsigned i = 0U; i < count; i++) {
            fsmrt_list_event(
                list, fsmrt_listed_part(list, reflection->deferred + (i * reflection->event_size)));
        }
    }
    if (list->machine->seed != NULL) {
        fsmrt_save_record record = fsmrt_blank_record(FSMRT_RECORD_GENERATOR);
        record.number = *(const uint32_t *)fsmrt_listed_part(list, reflection->generator);
        list->take(list->taker, &record);
    }
}

#endif
