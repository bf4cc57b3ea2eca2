/* Reads a save into a draft on the stack, and copies that over the instance only if all was well.
 *
 * The draft is built from the machine's own tables and never from saved numbers, so whatever the
 * data says, the result is a configuration that the machine allows. */
#include "fsmrt_reader.h"

typedef struct loading {
    reader in;
    const fsmrt_machine *machine;
    const fsmrt_reflection *reflection;
    void *instance;
    void *draft;
    uint32_t version;
} loading;

/* The deepest state of each region inside `top`: the active ones, or a history's memory. */
typedef struct configuration {
    const fsmrt_reflection *reflection;
    void *deepest;
    unsigned top;
} configuration;

static void *draft_part(const loading *job, size_t offset)
{
    return fsmrt_part(job->draft, offset);
}

static bool encloses(const fsmrt_reflection *reflection, unsigned outer, unsigned inner)
{
    return fsmrt_within(inner, outer, reflection->states[outer].last);
}

static unsigned place_of(configuration set, unsigned state)
{
    return set.reflection->states[state].region - set.reflection->states[set.top].region;
}

static unsigned deepest_beside(configuration set, unsigned state)
{
    return (unsigned)fsmrt_read_item(set.deepest, set.reflection->id_size, place_of(set, state));
}

/* Adds a state inside `top`, with its ancestors. False if one that is there excludes it. */
static bool include_state(configuration set, unsigned target)
{
    unsigned state = target;
    for (;;) {
        const unsigned there = deepest_beside(set, state);
        if (encloses(set.reflection, there, state)) {
            fsmrt_write_item(set.deepest, set.reflection->id_size, place_of(set, state), state);
        } else if (!encloses(set.reflection, state, there)) {
            return false;
        } else {
            /* Something inside it is there already. */
        }
        if (state == set.top) {
            return true;
        }
        state = set.reflection->states[state].parent;
    }
}

static configuration active_configuration(const loading *job)
{
    const configuration set = {job->reflection, draft_part(job, job->reflection->active), 0U};
    return set;
}

/* The regions and children that the machine has gained since the save start where they usually do.
 * A parent is numbered before its children, so one pass is enough. */
static void complete_states(const loading *job)
{
    const fsmrt_reflected_state *states = job->reflection->states;
    const configuration set = active_configuration(job);
    for (unsigned state = 1U; state <= job->machine->states; state++) {
        const unsigned parent = states[state].parent;
        if ((states[parent].kind == (unsigned)FSMRT_KIND_PARALLEL) &&
            !fsmrt_is_history(&states[state]) &&
            encloses(job->reflection, parent, deepest_beside(set, parent))) {
            (void)include_state(set, state);
        }
        if (deepest_beside(set, state) == state) {
            for (unsigned i = 0U; i < states[state].count; i++) {
                (void)include_state(set, job->reflection->starts[states[state].first + i]);
            }
        }
    }
}

/* A state that can be active inside `top`, or FSMRT_NONE with the load refused. */
static unsigned take_state(loading *job, unsigned top, saved_name *path)
{
    *path = take_name(&job->in);
    const unsigned state = state_named(job->machine, *path);
    if (state == FSMRT_NONE) {
        refuse(&job->in, FSMRT_LOAD_UNKNOWN_STATE, *path);
    } else if ((state == top) || !encloses(job->reflection, top, state) ||
               fsmrt_is_history(&job->reflection->states[state])) {
        refuse(&job->in, FSMRT_LOAD_MISPLACED_STATE, *path);
    } else {
        return state;
    }
    return FSMRT_NONE;
}

static bool next_is(reader *in, uint32_t record)
{
    return (in->next < in->end) && (in->bytes[in->next] == record) && (take_byte(in) == record);
}

/* Whether the machine runs, has finished or is stopped follows from its states. */
static void take_states(loading *job)
{
    const configuration set = active_configuration(job);
    while (next_is(&job->in, FSMRT_RECORD_STATE)) {
        saved_name path;
        const unsigned state = take_state(job, 0U, &path);
        if ((state != FSMRT_NONE) && !include_state(set, state)) {
            refuse(&job->in, FSMRT_LOAD_MISPLACED_STATE, path);
        }
    }
    complete_states(job);
    const unsigned first = deepest_beside(set, 0U);
    const fsmrt_reflected_state *leaf = &job->reflection->states[first];
    if ((first != 0U) && ((leaf->kind != (unsigned)FSMRT_KIND_FINAL) || (leaf->parent != 0U))) {
        *(uint8_t *)draft_part(job, job->reflection->status) = FSMRT_STATUS_RUNNING;
    }
}

/* All that a shallow history keeps of a state: the child of its own parent. One region of a
 * parallel says as much as another, and there is room only for the first. */
static unsigned shallow_part(const fsmrt_reflected_state *states, unsigned parent, unsigned state)
{
    unsigned child = state;
    if (states[parent].kind == (unsigned)FSMRT_KIND_PARALLEL) {
        child = parent + 1U;
        while (fsmrt_is_history(&states[child])) {
            child++;
        }
    }
    while (states[child].parent != parent) {
        child = states[child].parent;
    }
    return child;
}

/* The memory of a history that is gone is skipped, and so is any in a stopped machine. */
static void take_history(loading *job)
{
    const fsmrt_reflection *reflection = job->reflection;
    const unsigned id = state_named(job->machine, take_name(&job->in));
    if ((id == FSMRT_NONE) || !fsmrt_is_history(&reflection->states[id]) ||
        (deepest_beside(active_configuration(job), 0U) == 0U)) {
        (void)take_name(&job->in);
        return;
    }
    const fsmrt_reflected_state *history = &reflection->states[id];
    const size_t offset = reflection->memory + (history->first * reflection->id_size);
    const configuration memory = {reflection, draft_part(job, offset), history->parent};
    saved_name path;
    unsigned state = take_state(job, history->parent, &path);
    if (state == FSMRT_NONE) {
        return;
    }
    if (history->kind == (unsigned)FSMRT_KIND_HISTORY) {
        state = shallow_part(reflection->states, history->parent, state);
    }
    if (!include_state(memory, state)) {
        refuse(&job->in, FSMRT_LOAD_MISPLACED_STATE, path);
    }
}

static void set_timer(const loading *job, unsigned timer, fsmrt_time left, bool running)
{
    ((fsmrt_time *)draft_part(job, job->reflection->left))[timer] = left;
    ((bool *)draft_part(job, job->reflection->running))[timer] = running;
}

/* Until a record claims it, an active timer is stopped with time left, which no real one is. */
static void mark_timers_unclaimed(const loading *job)
{
    for (unsigned i = 0U; i < job->reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &job->reflection->timers[i];
        if (fsmrt_is_running_in(job->machine, job->draft, timer->state)) {
            set_timer(job, timer->timer, 1U, false);
        }
    }
}

static bool is_unclaimed(const loading *job, const fsmrt_reflected_timer *timer)
{
    return fsmrt_is_running_in(job->machine, job->draft, timer->state) &&
           (((const fsmrt_time *)draft_part(job, job->reflection->left))[timer->timer] != 0U) &&
           !((const bool *)draft_part(job, job->reflection->running))[timer->timer];
}

/* The state's timer that is written as the saved one was, or else the unclaimed one in its place,
 * whose duration has then been edited. NULL if it is gone. */
static const fsmrt_reflected_timer *timer_like(const loading *job,
                                               const fsmrt_reflected_timer *saved)
{
    const fsmrt_reflected_timer *found = NULL;
    for (unsigned i = 0U; i < job->reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &job->reflection->timers[i];
        if ((timer->state == saved->state) && (timer->kind == saved->kind) &&
            fsmrt_is_running_in(job->machine, job->draft, timer->state)) {
            if (timer->fingerprint == saved->fingerprint) {
                return timer;
            }
            found = ((timer->place == saved->place) && is_unclaimed(job, timer)) ? timer : found;
        }
    }
    return found;
}

static void take_timer(loading *job)
{
    reader *in = &job->in;
    fsmrt_reflected_timer saved;
    saved.state = state_named(job->machine, take_name(in));
    saved.kind = (unsigned)take_byte(in);
    saved.place = (unsigned)take_number(in);
    saved.fingerprint = take_word(in);
    const bool running = take_byte(in) != 0U;
    const fsmrt_time left = take_number(in);
    /* Only a `for` rests at zero. An `every` stops only in a used machine that has finished, which
     * version 1 cannot hold. */
    const bool may_stop = (saved.kind != (unsigned)FSMRT_TIMER_EVERY) || (job->version > 1U);
    require(in, running ? ((left != 0U) || (saved.kind == (unsigned)FSMRT_TIMER_FOR))
                        : ((left == 0U) && may_stop));
    const fsmrt_reflected_timer *timer = timer_like(job, &saved);
    if (timer != NULL) {
        set_timer(job, timer->timer, left, running);
    }
}

/* A timer that the save knows nothing of starts now, or its state might never be left. */
static void start_unclaimed_timers(const loading *job)
{
    for (unsigned i = 0U; i < job->reflection->timer_count; i++) {
        const fsmrt_reflected_timer *timer = &job->reflection->timers[i];
        if (is_unclaimed(job, timer)) {
            set_timer(job, timer->timer, 0U, false);
            if (timer->kind != (unsigned)FSMRT_TIMER_FOR) {
                job->reflection->start_timer(job->draft, i);
            }
        }
    }
}

static void take_delayed(loading *job)
{
    const saved_name name = take_name(&job->in);
    const fsmrt_time left = take_number(&job->in);
    const unsigned event = waiting_event_named(&job->in, job->machine, name);
    require(&job->in, left != 0U);
    if (!is_sound(&job->in)) {
        return;
    }
    const unsigned timer = job->reflection->events[event].timer;
    if ((timer == FSMRT_NONE) || !fsmrt_is_running_in(job->machine, job->draft, 0U)) {
        refuse(&job->in, FSMRT_LOAD_NO_ROOM, name);
    } else {
        set_timer(job, timer, left, true);
    }
}

/* A `timer` that is gone is dropped, as a var is. */
static void take_countdown(loading *job)
{
    const unsigned event = event_named(job->machine, take_name(&job->in));
    const fsmrt_time left = take_number(&job->in);
    require(&job->in, left != 0U);
    if ((event != FSMRT_NONE) && (job->reflection->events[event].timer != FSMRT_NONE) &&
        fsmrt_is_running_in(job->machine, job->draft, 0U)) {
        set_timer(job, job->reflection->events[event].timer, left, true);
    }
}

static void take_elapsed(loading *job)
{
    const unsigned state = state_named(job->machine, take_name(&job->in));
    const fsmrt_time elapsed = take_number(&job->in);
    for (unsigned i = 0U; i < job->reflection->stopwatch_count; i++) {
        if (job->reflection->stopwatches[i] == state) {
            ((fsmrt_time *)draft_part(job, job->reflection->elapsed))[i] = elapsed;
        }
    }
}

static void take_deferred(loading *job)
{
    const fsmrt_reflection *reflection = job->reflection;
    saved_name name = take_name(&job->in);
    const unsigned id = waiting_event_named(&job->in, job->machine, name);
    uint8_t *count = (uint8_t *)draft_part(job, reflection->deferred_count);
    if ((reflection->queue_size == 0U) || (*count == reflection->queue_size) ||
        !fsmrt_is_running_in(job->machine, job->draft, 0U)) {
        refuse(&job->in, FSMRT_LOAD_NO_ROOM, name);
    }
    if (!is_sound(&job->in)) {
        return;
    }
    void *room = draft_part(job, reflection->deferred + (*count * reflection->event_size));
    (*count)++;
    fsmrt_make_event(job->machine, room, id);
    for (name = take_name(&job->in); name.length != 0U; name = take_name(&job->in)) {
        take_value(&job->in, parameter_named(job->machine, id, name), name, room);
    }
}

static void take_records(loading *job)
{
    reader *in = &job->in;
    take_states(job);
    while (next_is(in, FSMRT_RECORD_HISTORY)) {
        take_history(job);
    }
    while (next_is(in, FSMRT_RECORD_FIELD)) {
        const saved_name name = take_name(in);
        take_value(in, field_named(job->machine, name), name, job->draft);
    }
    mark_timers_unclaimed(job);
    while (next_is(in, FSMRT_RECORD_TIMER)) {
        take_timer(job);
    }
    while (next_is(in, FSMRT_RECORD_DELAYED)) {
        take_delayed(job);
    }
    while ((job->version > 1U) && next_is(in, FSMRT_RECORD_COUNTDOWN)) {
        take_countdown(job);
    }
    while ((job->version > 1U) && next_is(in, FSMRT_RECORD_ELAPSED)) {
        take_elapsed(job);
    }
    while (next_is(in, FSMRT_RECORD_DEFERRED)) {
        take_deferred(job);
    }
    if (next_is(in, FSMRT_RECORD_GENERATOR)) {
        fsmrt_seed(job->machine, job->draft, take_word(in));
    }
    require(in, in->next == in->end);
}

/* What the save may lack, only the host can give: opaque fields, and a seed for a machine that had
 * no generator. Without the latter, every instance that is loaded would roll alike. */
static void keep_what_the_host_gave(const loading *job)
{
    if (job->machine->seed != NULL) {
        fsmrt_seed(job->machine, job->draft,
                   *(const uint32_t *)fsmrt_part(job->instance, job->reflection->generator));
    }
    for (unsigned i = 0U; i < job->reflection->field_count; i++) {
        const fsmrt_field *field = &job->reflection->fields[i];
        if (field->type == FSMRT_TYPE_OPAQUE) {
            fsmrt_copy(draft_part(job, field->offset), fsmrt_part(job->instance, field->offset),
                       field->size);
        }
    }
}

static void load_through_draft(void *scratch, void *context)
{
    loading *job = (loading *)context;
    job->draft = scratch;
    fsmrt_init(job->machine, job->draft);
    keep_what_the_host_gave(job);
    take_records(job);
    if (is_sound(&job->in)) {
        fsmrt_copy(job->instance, job->draft, job->machine->instance_size);
        /* A duration may ask a query, which expects the real instance. */
        job->draft = job->instance;
        start_unclaimed_timers(job);
    }
}

/* Checks the frame, which is the same in every version, and narrows the reader to what it holds. */
static void take_frame(reader *in)
{
    for (unsigned i = 0U; (i < FSMRT_SAVE_WORD) && (in->next < in->end); i++) {
        if (take_byte(in) != ((FSMRT_SAVE_MAGIC >> (8U * i)) & 0xFFU)) {
            refuse(in, FSMRT_LOAD_NOT_A_SAVE, no_name);
        }
    }
    if (in->end < ((size_t)2U * FSMRT_SAVE_WORD)) {
        refuse(in, FSMRT_LOAD_CUT_SHORT, no_name);
    }
    const uint32_t size = take_word(in);
    require(in, size >= (3U * FSMRT_SAVE_WORD));
    if (size > in->end) {
        refuse(in, FSMRT_LOAD_CUT_SHORT, no_name);
    }
    if (is_sound(in)) {
        reader trailer = *in;
        in->end = (size_t)size - FSMRT_SAVE_WORD;
        trailer.next = in->end;
        require(in, take_word(&trailer) == fsmrt_checksum(in->bytes, in->end));
    }
}

/* Returns the version. */
static uint32_t take_heading(reader *in, const fsmrt_machine *machine)
{
    const uint32_t version = take_number(in);
    require(in, version != 0U);
    if (version > FSMRT_SAVE_VERSION) {
        refuse(in, FSMRT_LOAD_NEWER_FORMAT, no_name);
    }
    const saved_name name = take_name(in);
    if (!spells(name, machine->name)) {
        refuse(in, FSMRT_LOAD_OTHER_MACHINE, name);
    }
    const uint64_t low = take_number(in);
    const uint64_t high = take_number(in);
    if (((high << 32U) | low) != machine->clock_us) {
        refuse(in, FSMRT_LOAD_OTHER_CLOCK, no_name);
    }
    return version;
}

static void explain(const reader *in, fsmrt_load_error *error)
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
    size_t length = 0U;
    while ((length < in->culprit.length) && (length < (sizeof error->name - 1U))) {
        const uint8_t byte = in->culprit.bytes[length];
        error->name[length] = (char)(((byte >= 0x20U) && (byte < 0x7FU)) ? byte : (uint8_t)'?');
        length++;
    }
    error->name[length] = '\0';
    error->reason = in->reason;
    error->text = texts[in->reason];
}

bool fsmrt_load(const fsmrt_machine *machine, void *instance, const void *data, size_t size,
                fsmrt_load_error *error)
{
    const reader start = {(const uint8_t *)data, 0U, size, FSMRT_LOAD_OK, no_name};
    loading job = {start, machine, machine->reflection, instance, NULL, 0U};
    if (!fsmrt_can_save(machine, instance)) {
        refuse(&job.in, FSMRT_LOAD_INVALID, no_name);
    }
    take_frame(&job.in);
    job.version = take_heading(&job.in, machine);
    if (is_sound(&job.in)) {
        job.reflection->with_scratch(load_through_draft, &job);
    }
    if (error != NULL) {
        explain(&job.in, error);
    }
    return is_sound(&job.in);
}
