/* Builds a draft from records, and copies it over the instance only if all was well.
 *
 * The draft is built from the machine's own tables and never from saved numbers, so whatever the
 * records say, the result is a configuration that the machine allows. */
#include "fsmrt_configuration.h"
#include "fsmrt_reader.h"

static const char *reason_text(fsmrt_load_reason reason)
{
    static const char *const texts[] = {"loaded",
                                        "the machine is busy, or was compiled without --reflect",
                                        "this is not a saved machine",
                                        "the save is cut short",
                                        "the save is damaged",
                                        "the save needs a newer release",
                                        "the save is of another machine",
                                        "the save counts time in another unit",
                                        "the machine has no such state",
                                        "the state does not fit with the other saved ones",
                                        "the machine has no such event",
                                        "the enum has no such member",
                                        "the field has another type now",
                                        "the machine has no room for the waiting event"};
    return texts[reason];
}

static void spell(char *room, size_t size, const fsmrt_path *path, fsmrt_text name)
{
    fsmrt_output out = {(uint8_t *)room, size - 1U, 0U};
    fsmrt_put_path(&out, path, name);
    const size_t length = (out.size < out.capacity) ? out.size : out.capacity;
    for (size_t i = 0U; i < length; i++) {
        if ((out.bytes[i] < 0x20U) || (out.bytes[i] >= 0x7FU)) {
            room[i] = '?';
        }
    }
    room[length] = '\0';
}

static void refuse_path(fsmrt_draft *draft, fsmrt_load_reason reason, const fsmrt_path *path,
                        fsmrt_text name)
{
    if (fsmrt_is_sound(draft)) {
        draft->error.reason = reason;
        draft->error.text = reason_text(reason);
        spell(draft->error.name, sizeof draft->error.name, path, name);
    }
}

void fsmrt_refuse(fsmrt_draft *draft, fsmrt_load_reason reason, fsmrt_text name)
{
    const fsmrt_path top = fsmrt_path_to(NULL, 0U);
    refuse_path(draft, reason, &top, name);
}

static const fsmrt_path *subject_of(const fsmrt_save_record *record)
{
    return (record->kind == FSMRT_RECORD_HISTORY) ? &record->remembered : &record->state;
}

/* `ancestor` is numbered as in the tables. */
static void report_drop(const fsmrt_draft *draft, fsmrt_drop_kind kind, const char *text,
                        const fsmrt_save_record *record, unsigned ancestor)
{
    if (draft->report != NULL) {
        fsmrt_path path = *subject_of(record);
        if ((path.machine == NULL) && fsmrt_has_double(&path)) { /* leave out its leading dot */
            path.text.bytes = &path.text.bytes[1];
            path.text.length--;
        }
        fsmrt_drop drop;
        drop.kind = kind;
        drop.text = text;
        spell(drop.name, sizeof drop.name, &path, record->name);
        drop.ancestor = (ancestor == 0U) ? FSMRT_NONE : (ancestor - 1U);
        drop.member = draft->member;
        draft->report(draft->report_context, &drop);
    }
}

/* For a record whose loss a strict draft does not accept. */
static void reject(fsmrt_draft *draft, fsmrt_drop_kind kind, fsmrt_load_reason reason,
                   const fsmrt_save_record *record)
{
    if (draft->is_lenient) {
        report_drop(draft, kind, reason_text(reason), record, 0U);
    } else if (reason == FSMRT_LOAD_UNKNOWN_MEMBER) {
        fsmrt_refuse(draft, reason, record->value.bytes);
    } else {
        refuse_path(draft, reason, subject_of(record), record->name);
    }
}

static void *draft_part(const fsmrt_draft *draft, size_t offset)
{
    return fsmrt_part(draft->room, offset);
}

static configuration active_configuration(const fsmrt_draft *draft)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    const configuration set = {reflection, draft_part(draft, reflection->active), 0U};
    return set;
}

static bool is_running_in(const fsmrt_draft *draft, unsigned state)
{
    return fsmrt_is_running_in(draft->machine, draft->room, state);
}

static fsmrt_load_reason why_not_included(unsigned state)
{
    return (state == FSMRT_NONE) ? FSMRT_LOAD_UNKNOWN_STATE : FSMRT_LOAD_MISPLACED_STATE;
}

/* Makes the nearest ancestor active that can be, and returns it; 0 is the machine itself. */
static unsigned fall_back(const fsmrt_draft *draft, const fsmrt_path *lost)
{
    fsmrt_path path = *lost;
    while (!fsmrt_is_empty(&path)) {
        (void)fsmrt_pop_name(&path);
        const unsigned ancestor = fsmrt_state_at(draft->machine, &path);
        if (include_state(active_configuration(draft), ancestor)) {
            return ancestor;
        }
    }
    return 0U;
}

static void place_state(fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const unsigned state = fsmrt_state_at(draft->machine, &record->state);
    draft->is_started = true;
    if (include_state(active_configuration(draft), state)) {
        return;
    }
    if (draft->is_lenient) {
        report_drop(draft, FSMRT_DROP_STATE, reason_text(why_not_included(state)), record,
                    fall_back(draft, &record->state));
    } else {
        reject(draft, FSMRT_DROP_STATE, why_not_included(state), record);
    }
}

static void set_timer(const fsmrt_draft *draft, unsigned timer, fsmrt_time left, bool running)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    ((fsmrt_time *)draft_part(draft, reflection->left))[timer] = left;
    ((bool *)draft_part(draft, reflection->running))[timer] = running;
}

/* Whether the machine runs, has finished or is stopped follows from its states. Until a record
 * claims it, an active timer is stopped with time left, which no real one is. */
static void complete_states(fsmrt_draft *draft)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    const configuration set = active_configuration(draft);
    draft->is_complete = true;
    if (draft->carried != NULL) {
        fsmrt_copy(draft->carried, draft->room, draft->machine->instance_size);
    }
    if (!draft->is_started) {
        return;
    }
    complete_configuration(set);
    const fsmrt_reflected_state *leaf = &reflection->states[deepest_beside(set, 0U)];
    if ((leaf->kind != (unsigned)FSMRT_KIND_FINAL) || (leaf->parent != 0U)) {
        *(uint8_t *)draft_part(draft, reflection->status) = FSMRT_STATUS_RUNNING;
    }
    for (unsigned i = 0U; i < reflection->timer_count; i++) {
        if (is_running_in(draft, reflection->timers[i].state)) {
            set_timer(draft, reflection->timers[i].timer, 1U, false);
        }
    }
}

/* The memory of a history that is gone is skipped, and so is any in a stopped machine. */
static void place_history(fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    const unsigned id = fsmrt_state_at(draft->machine, &record->state);
    if ((id == FSMRT_NONE) || !fsmrt_is_history(&reflection->states[id]) || !draft->is_started) {
        report_drop(draft, FSMRT_DROP_HISTORY, "the machine has no such history", record, 0U);
        return;
    }
    const fsmrt_reflected_state *history = &reflection->states[id];
    const size_t offset = reflection->memory + (history->first * reflection->id_size);
    const configuration memory = {reflection, draft_part(draft, offset), history->parent};
    unsigned state = fsmrt_state_at(draft->machine, &record->remembered);
    if ((history->kind == (unsigned)FSMRT_KIND_HISTORY) && may_hold(memory, state)) {
        state = shallow_part(reflection->states, history->parent, state);
    }
    if (!include_state(memory, state)) {
        reject(draft, FSMRT_DROP_HISTORY, why_not_included(state), record);
    }
}

/* The place of the member in the field's enum, or -1. */
static int64_t member_named(const fsmrt_field *field, fsmrt_text name)
{
    int64_t member = field->high.integer;
    while ((member >= 0) && !fsmrt_spells(name, field->members[member])) {
        member--;
    }
    return member;
}

static bool is_out_of_range(const fsmrt_field *field, fsmrt_value value)
{
    if (field->type == FSMRT_TYPE_FLOAT) {
        return field->is_bounded &&
               !((value.real >= field->low.real) && (value.real <= field->high.real));
    }
    return (value.integer < field->low.integer) || (value.integer > field->high.integer);
}

/* Stores a value in a field of `whole`. That of a field which is gone, and so NULL, is skipped. */
static void place_value(fsmrt_draft *draft, const fsmrt_save_record *record,
                        const fsmrt_field *field, void *whole)
{
    const fsmrt_saved_value *saved = &record->value;
    fsmrt_value value = saved->number;
    if (field == NULL) {
        report_drop(draft, FSMRT_DROP_VALUE, "the machine has no such field", record, 0U);
        return;
    }
    if ((saved->tag != fsmrt_tag_of(field->type, saved->tag == FSMRT_VALUE_NEGATIVE)) ||
        ((saved->tag == FSMRT_VALUE_OPAQUE) && (saved->bytes.length != field->size))) {
        reject(draft, FSMRT_DROP_VALUE, FSMRT_LOAD_OTHER_TYPE, record);
        return;
    }
    if (saved->tag == FSMRT_VALUE_OPAQUE) {
        fsmrt_copy(fsmrt_part(whole, field->offset), saved->bytes.bytes, field->size);
        return;
    }
    if (saved->tag == FSMRT_VALUE_MEMBER) {
        value.integer = member_named(field, saved->bytes);
        if (value.integer < 0) {
            reject(draft, FSMRT_DROP_VALUE, FSMRT_LOAD_UNKNOWN_MEMBER, record);
            return;
        }
    }
    if (is_out_of_range(field, value)) {
        report_drop(draft, FSMRT_DROP_VALUE, "the value is clamped to its new range", record, 0U);
    }
    fsmrt_set(field, whole, value);
}

static bool is_unclaimed(const fsmrt_draft *draft, const fsmrt_reflected_timer *timer)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    return is_running_in(draft, timer->state) &&
           (((const fsmrt_time *)draft_part(draft, reflection->left))[timer->timer] != 0U) &&
           !((const bool *)draft_part(draft, reflection->running))[timer->timer];
}

/* The state's timer that is written as the saved one was, or else the unclaimed one in its place,
 * whose duration has then been edited. NULL if it is gone. */
static const fsmrt_reflected_timer *timer_like(const fsmrt_draft *draft,
                                               const fsmrt_save_record *saved)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    const unsigned state = fsmrt_state_at(draft->machine, &saved->state);
    const fsmrt_reflected_timer *found = NULL;
    for (unsigned i = 0U; i < reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &reflection->timers[i];
        if ((timer->state == state) && (timer->kind == saved->timer_kind) &&
            is_running_in(draft, state)) {
            if (timer->fingerprint == saved->fingerprint) {
                return timer;
            }
            found = ((timer->place == saved->place) && is_unclaimed(draft, timer)) ? timer : found;
        }
    }
    return found;
}

/* Whether one of the state's own children is an active final. */
static bool is_done(const fsmrt_draft *draft, unsigned state)
{
    const configuration set = active_configuration(draft);
    const fsmrt_reflected_state *leaf = &set.reflection->states[deepest_beside(set, state)];
    return (leaf->kind == (unsigned)FSMRT_KIND_FINAL) && (leaf->parent == state);
}

static void place_timer(const fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const fsmrt_reflected_timer *timer = timer_like(draft, record);
    if (timer == NULL) {
        if (record->running) {
            report_drop(draft, FSMRT_DROP_TIMER, "the state's timer is gone", record, 0U);
        }
        return;
    }
    /* An `every` stops when its part finishes. If the part has fallen back, it starts again. */
    if (draft->is_lenient && !record->running && (timer->kind == (unsigned)FSMRT_TIMER_EVERY) &&
        !is_done(draft, timer->state)) {
        return;
    }
    /* Someone who shortens a duration should not have to sit out the old one. */
    const bool is_cut = draft->is_lenient && (record->number > timer->longest);
    if (is_cut) {
        report_drop(draft, FSMRT_DROP_TIMER, "the time left is cut to the new duration", record,
                    0U);
    }
    set_timer(draft, timer->timer, is_cut ? timer->longest : record->number, record->running);
}

/* A timer that no record knows of starts now, or its state might never be left. */
static void start_unclaimed_timers(const fsmrt_draft *draft)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    for (unsigned i = 0U; i < reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &reflection->timers[i];
        if (is_unclaimed(draft, timer)) {
            set_timer(draft, timer->timer, 0U, false);
            if (timer->kind != (unsigned)FSMRT_TIMER_FOR) {
                reflection->start_timer(draft->room, i);
            }
        }
    }
}

/* A `timer` that is gone is dropped, as a var is. An event that is waiting is more than a value. */
static void place_delayed(fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const unsigned event = fsmrt_event_at(draft->machine, &record->state, record->name);
    const unsigned timer =
        (event != FSMRT_NONE) ? draft->machine->reflection->events[event].timer : FSMRT_NONE;
    if ((timer != FSMRT_NONE) && is_running_in(draft, 0U)) {
        set_timer(draft, timer, record->number, true);
    } else if (record->kind == FSMRT_RECORD_COUNTDOWN) {
        report_drop(draft, FSMRT_DROP_TIMER, "the machine has no such timer", record, 0U);
    } else {
        reject(draft, FSMRT_DROP_EVENT,
               (event == FSMRT_NONE) ? FSMRT_LOAD_UNKNOWN_EVENT : FSMRT_LOAD_NO_ROOM, record);
    }
}

/* A state that is active only because another fell back begins a new visit, which is at zero. */
static void place_elapsed(const fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const fsmrt_machine *machine = draft->machine;
    const fsmrt_reflection *reflection = machine->reflection;
    const unsigned state = fsmrt_state_at(machine, &record->state);
    for (unsigned i = 0U; i < reflection->stopwatch_count; i++) {
        if (reflection->stopwatches[i] == state) {
            const bool is_new_visit = (draft->carried != NULL) &&
                                      fsmrt_in(machine, draft->room, state - 1U) &&
                                      !fsmrt_in(machine, draft->carried, state - 1U);
            ((fsmrt_time *)draft_part(draft, reflection->elapsed))[i] =
                is_new_visit ? 0U : record->number;
            return;
        }
    }
    if (record->number != 0U) {
        report_drop(draft, FSMRT_DROP_VALUE, "the state's elapsed() is gone", record, 0U);
    }
}

/* NULL if the deferred queue cannot take one more. */
static void *room_to_defer(const fsmrt_draft *draft)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    uint8_t *count = (uint8_t *)draft_part(draft, reflection->deferred_count);
    if ((reflection->queue_size == 0U) || (*count == reflection->queue_size) ||
        !is_running_in(draft, 0U)) {
        return NULL;
    }
    void *room = draft_part(draft, reflection->deferred + (*count * reflection->event_size));
    (*count)++;
    return room;
}

static void place_event(fsmrt_draft *draft, const fsmrt_save_record *record)
{
    const unsigned id = fsmrt_event_at(draft->machine, &record->state, record->name);
    draft->event = NULL;
    if (id == FSMRT_NONE) {
        reject(draft, FSMRT_DROP_EVENT, FSMRT_LOAD_UNKNOWN_EVENT, record);
        return;
    }
    draft->event = (draft->message != NULL) ? draft->message : room_to_defer(draft);
    if (draft->event == NULL) {
        reject(draft, FSMRT_DROP_EVENT, FSMRT_LOAD_NO_ROOM, record);
    } else {
        fsmrt_make_event(draft->machine, draft->event, id);
    }
}

static void place_argument(fsmrt_draft *draft, const fsmrt_save_record *record)
{
    if ((draft->event != NULL) && (record->name.length != 0U)) {
        const unsigned id = fsmrt_event_id(draft->machine, draft->event);
        place_value(draft, record, fsmrt_parameter_of(draft->machine, id, record->name),
                    draft->event);
    }
}

void fsmrt_take_record(void *taker, const fsmrt_save_record *record)
{
    fsmrt_draft *draft = (fsmrt_draft *)taker;
    if (!fsmrt_is_sound(draft)) {
        return;
    }
    if ((record->kind != FSMRT_RECORD_STATE) && !draft->is_complete) {
        complete_states(draft);
    }
    switch (record->kind) {
    case FSMRT_RECORD_STATE:
        place_state(draft, record);
        break;
    case FSMRT_RECORD_HISTORY:
        place_history(draft, record);
        break;
    case FSMRT_RECORD_FIELD:
        place_value(draft, record, fsmrt_field_of(draft->machine, &record->state, record->name),
                    draft->room);
        break;
    case FSMRT_RECORD_TIMER:
        place_timer(draft, record);
        break;
    case FSMRT_RECORD_DELAYED:
    case FSMRT_RECORD_COUNTDOWN:
        place_delayed(draft, record);
        break;
    case FSMRT_RECORD_ELAPSED:
        place_elapsed(draft, record);
        break;
    case FSMRT_RECORD_DEFERRED:
        place_event(draft, record);
        break;
    case FSMRT_RECORD_ARGUMENT:
        place_argument(draft, record);
        break;
    default:
        fsmrt_seed(draft->machine, draft->room, record->number);
        break;
    }
}

static void fill_and_copy(void *carried, void *context)
{
    fsmrt_draft *draft = (fsmrt_draft *)context;
    draft->carried = carried;
    fsmrt_init(draft->machine, draft->room);
    draft->fill(draft, draft->source);
    if (!fsmrt_is_sound(draft)) {
        return;
    }
    if (!draft->is_complete) {
        complete_states(draft);
    }
    fsmrt_copy(draft->instance, draft->room, draft->machine->instance_size);
    /* A duration may ask a query, which expects the real instance. */
    draft->room = draft->instance;
    start_unclaimed_timers(draft);
}

static void build_in(void *room, void *context)
{
    fsmrt_draft *draft = (fsmrt_draft *)context;
    draft->room = room;
    if (draft->is_lenient) {
        draft->machine->reflection->with_scratch(fill_and_copy, draft);
    } else {
        fill_and_copy(NULL, draft);
    }
}

void fsmrt_begin_draft(fsmrt_draft *draft, const fsmrt_machine *machine)
{
    fsmrt_clear(draft, sizeof *draft);
    draft->machine = machine;
    draft->error.text = reason_text(FSMRT_LOAD_OK);
}

void fsmrt_build_draft(fsmrt_draft *draft, void *instance, fsmrt_fill fill, void *source)
{
    if (fsmrt_is_sound(draft)) {
        draft->instance = instance;
        draft->fill = fill;
        draft->source = source;
        draft->is_started = false;
        draft->is_complete = false;
        draft->machine->reflection->with_scratch(build_in, draft);
        draft->source = NULL;
    }
}

bool fsmrt_end_draft(const fsmrt_draft *draft, fsmrt_load_error *error)
{
    if (error != NULL) {
        *error = draft->error;
    }
    return fsmrt_is_sound(draft);
}

/* What the save may lack, only the host can give: opaque fields, and a seed for a machine that had
 * no generator. Without the latter, every instance that is loaded would roll alike. */
static void fill_from_save(fsmrt_draft *draft, void *source)
{
    const fsmrt_reflection *reflection = draft->machine->reflection;
    if (draft->machine->seed != NULL) {
        fsmrt_seed(draft->machine, draft->room,
                   *(const uint32_t *)fsmrt_part(draft->instance, reflection->generator));
    }
    for (unsigned i = 0U; i < reflection->field_count; i++) {
        const fsmrt_field *field = &reflection->fields[i];
        if (field->type == FSMRT_TYPE_OPAQUE) {
            fsmrt_copy(draft_part(draft, field->offset), fsmrt_part(draft->instance, field->offset),
                       field->size);
        }
    }
    take_records((reader *)source);
}

static bool load(fsmrt_draft *draft, void *instance, const void *data, size_t size,
                 fsmrt_load_error *error)
{
    reader in = {(const uint8_t *)data, 0U, size, 0U, draft};
    if (!fsmrt_can_save(draft->machine, instance)) {
        refuse(&in, FSMRT_LOAD_INVALID);
    }
    take_frame(&in);
    take_heading(&in);
    fsmrt_build_draft(draft, instance, fill_from_save, &in);
    return fsmrt_end_draft(draft, error);
}

bool fsmrt_load(const fsmrt_machine *machine, void *instance, const void *data, size_t size,
                fsmrt_load_error *error)
{
    fsmrt_draft draft;
    fsmrt_begin_draft(&draft, machine);
    return load(&draft, instance, data, size, error);
}

bool fsmrt_load_lenient(const fsmrt_machine *machine, void *instance, const void *data, size_t size,
                        fsmrt_report report, void *context, fsmrt_load_error *error)
{
    fsmrt_draft draft;
    fsmrt_begin_draft(&draft, machine);
    draft.is_lenient = true;
    draft.report = report;
    draft.report_context = context;
    return load(&draft, instance, data, size, error);
}
