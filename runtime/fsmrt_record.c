/* The ring, and the records of a log. Generated code decides what to write; see fsmrt_log.h. */
#include "fsmrt_log.h"

void fsmrt_recorder_init(fsmrt_recorder *recorder, void *memory, size_t bytes)
{
    recorder->memory = (bytes > 0U) ? (uint8_t *)memory : &recorder->spare;
    recorder->size = (bytes > 0U) ? bytes : 1U;
    recorder->next = 0U;
    recorder->unread = 0U;
    recorder->written = 0U;
    recorder->check = 0U;
    recorder->speaker = 0U;
}

size_t fsmrt_recorder_read(fsmrt_recorder *recorder, void *out, size_t capacity)
{
    uint8_t *bytes = (uint8_t *)out;
    size_t count = 0U;
    while ((count < capacity) && (recorder->unread > 0U)) {
        /* After an overflow, the oldest byte gives its place to the news of it. */
        if (recorder->unread > recorder->size) {
            bytes[count] = FSMRT_LOG_GAP;
            recorder->unread = recorder->size;
        } else {
            const size_t wrapped = (recorder->next < recorder->unread) ? recorder->size : 0U;
            bytes[count] = recorder->memory[(recorder->next + wrapped) - recorder->unread];
        }
        recorder->unread--;
        count++;
    }
    return count;
}

static inline void put(fsmrt_recorder *recorder, uint32_t byte)
{
    const size_t place = recorder->next;
    recorder->next = ((place + 1U) == recorder->size) ? 0U : (place + 1U);
    recorder->unread += (recorder->unread <= recorder->size) ? 1U : 0U;
    recorder->written++;
    recorder->check = fsmrt_log_mix(recorder->check, byte);
    recorder->memory[place] = (uint8_t)byte;
}

void fsmrt_log_number(const fsmrt_recording *log, uint32_t number)
{
    uint32_t rest = number;
    do {
        const uint32_t low = rest % FSMRT_LOG_MORE;
        rest /= FSMRT_LOG_MORE;
        put(log->recorder, (rest != 0U) ? (low | FSMRT_LOG_MORE) : low);
    } while (rest != 0U);
}

void fsmrt_log_numbers(const fsmrt_recording *log, const uint32_t *numbers, unsigned count)
{
    for (unsigned i = 0U; i < count; i++) {
        fsmrt_log_number(log, numbers[i]);
    }
}

void fsmrt_log_attach(fsmrt_recording *log, fsmrt_recorder *recorder, uint32_t id)
{
    log->recorder = recorder;
    log->owner = NULL;
    log->id = id;
    log->now[0] = 0U;
    log->now[1] = 0U;
    log->is_new = true;
    log->is_inside = false;
}

static inline void put_tag(const fsmrt_recording *log, unsigned tag)
{
    fsmrt_recorder *recorder = log->recorder;
    if (recorder->speaker != log->id) {
        recorder->speaker = log->id;
        put(recorder, FSMRT_LOG_INSTANCE);
        fsmrt_log_number(log, log->id);
    }
    put(recorder, tag);
}

void fsmrt_log_begin(fsmrt_recording *log, unsigned tag)
{
    put_tag(log, tag);
    if (log->is_inside) {
        fsmrt_log_number(log, log->actions);
    }
    log->is_inside = log->is_inside || (tag != FSMRT_LOG_FIELD);
}

static void end(fsmrt_recording *log, unsigned state_check)
{
    put_tag(log, FSMRT_LOG_END + state_check);
    put(log->recorder, fsmrt_log_stream_check(log->recorder->check));
    log->trail = log->calls;
    log->actions = 0U;
    log->stretch++;
}

/* Four to a ring leave three quarters of one that has overflowed fit to replay. */
bool fsmrt_log_begin_snapshot(fsmrt_recording *log, uint32_t name, uint32_t shape, uint32_t text)
{
    fsmrt_recorder *recorder = log->recorder;
    if (!log->is_new && (log->calls < FSMRT_LOG_CALLS_PER_SNAPSHOT) &&
        ((recorder->written - log->snapshot_end) < (recorder->size / 4U))) {
        return false;
    }
    const unsigned so_far = fsmrt_log_stream_check(recorder->check);
    recorder->check = 0U;
    recorder->speaker = log->id;
    put(recorder, FSMRT_LOG_SNAPSHOT);
    put(recorder, so_far);
    fsmrt_log_number(log, FSMRT_LOG_MAGIC);
    fsmrt_log_number(log, FSMRT_LOG_VERSION);
    fsmrt_log_number(log, log->id);
    fsmrt_log_number(log, name);
    fsmrt_log_number(log, shape);
    fsmrt_log_number(log, text);
    fsmrt_log_number(log, log->is_new ? 1U : 0U);
    fsmrt_log_numbers(log, log->now, 2U);
    return true;
}

void fsmrt_log_end_snapshot(fsmrt_recording *log)
{
    log->is_new = false;
    log->calls = 0U;
    log->last_tick = 0U;
    end(log, 0U);
    log->snapshot_end = log->recorder->written;
}

void fsmrt_log_tick(fsmrt_recording *log, fsmrt_time elapsed)
{
    if (elapsed < (FSMRT_LOG_TICK - FSMRT_LOG_SHORT_TICK)) {
        put_tag(log, FSMRT_LOG_SHORT_TICK + (unsigned)elapsed);
    } else if (elapsed == log->last_tick) {
        put_tag(log, FSMRT_LOG_SAME_TICK);
    } else {
        put_tag(log, FSMRT_LOG_TICK);
        fsmrt_log_number(log, elapsed);
        log->last_tick = elapsed;
    }
    log->is_inside = true;
    log->now[0] += elapsed;
    log->now[1] += (log->now[0] < elapsed) ? 1U : 0U;
}

void fsmrt_log_action(fsmrt_recording *log, unsigned function)
{
    log->trail = fsmrt_log_mix(log->trail, function + 1U);
    log->actions++;
    log->stretch++;
}

void fsmrt_log_answer(fsmrt_recording *log, fsmrt_logged_answer *last, unsigned index, uint32_t key,
                      uint32_t value)
{
    const uint32_t asks = (last->stretch == log->stretch) ? last->asks : 0U;
    last->stretch = log->stretch;
    last->asks = asks + 1U;
    if ((key != last->key) || (value != last->value)) {
        last->key = key;
        last->value = value;
        fsmrt_log_begin(log, FSMRT_LOG_ANSWER);
        fsmrt_log_number(log, index);
        fsmrt_log_number(log, asks);
        fsmrt_log_number(log, key);
        fsmrt_log_number(log, value);
    }
}

void fsmrt_log_new_field(fsmrt_recording *log, uint32_t *seen, unsigned field, uint32_t value)
{
    log->sum += (value - seen[field]) * fsmrt_log_weight(field);
    seen[field] = value;
    if (!log->is_silent) {
        fsmrt_log_begin(log, FSMRT_LOG_FIELD);
        fsmrt_log_number(log, field);
        fsmrt_log_number(log, value);
    }
}

void fsmrt_log_new_leaf(fsmrt_recording *log, uint32_t *seen, uint32_t leaf)
{
    log->sum += leaf - *seen;
    *seen = leaf;
    if (leaf != 0U) {
        put_tag(log, FSMRT_LOG_LEAF);
        fsmrt_log_number(log, leaf);
    }
}

void fsmrt_log_end_call(fsmrt_recording *log, fsmrt_result result, fsmrt_result usual)
{
    if (result != usual) {
        const int code = (int)result - (int)FSMRT_INVALID;
        put_tag(log, FSMRT_LOG_RESULT);
        fsmrt_log_number(log, (uint32_t)code);
    }
    log->calls++;
    log->is_inside = false;
    log->owner = NULL;
    end(log, fsmrt_log_state_check(log->sum, log->trail));
}
