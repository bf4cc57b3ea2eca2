/* The framing of a log; docs/recording.md describes it. */
#include "replay/log.h"

enum { BITS_PER_BYTE = 6, LAST_SHIFT = 30 };

uint32_t take_operand(Operands *operands)
{
    uint64_t number = 0;
    for (unsigned shift = 0; has_operand(operands) && shift <= LAST_SHIFT; shift += BITS_PER_BYTE) {
        const unsigned byte = *operands->next++;
        number |= (uint64_t)(byte % FSMRT_LOG_MORE) << shift;
        if (byte < FSMRT_LOG_MORE && number <= UINT32_MAX) {
            return (uint32_t)number;
        }
    }
    operands->ran_out = true;
    return 0;
}

static bool is_tag(unsigned byte)
{
    return byte >= FSMRT_LOG_END;
}

/* Its tag is followed by the check of what came before, and then by the magic number. */
static bool starts_snapshot(const uint8_t *at, const uint8_t *end)
{
    return end - at >= 4 && at[0] == FSMRT_LOG_SNAPSHOT && !is_tag(at[1]) &&
           at[2] == (FSMRT_LOG_MAGIC % FSMRT_LOG_MORE | FSMRT_LOG_MORE) &&
           at[3] == FSMRT_LOG_MAGIC / FSMRT_LOG_MORE;
}

static const uint8_t *find_snapshot(const uint8_t *at, const uint8_t *end)
{
    while ((at = memchr(at, FSMRT_LOG_SNAPSHOT, (size_t)(end - at))) && end - at >= 4 &&
           !starts_snapshot(at, end)) {
        at++;
    }
    return at ? at : end;
}

bool looks_like_log(const Buffer *bytes)
{
    const uint8_t *start = (const uint8_t *)buffer_text(bytes);
    const uint8_t *end = start + bytes->length;
    const bool is_utf16 = bytes->length > 1 && (start[0] ^ start[1]) == 1 && start[0] >= 0xFE;
    return starts_snapshot(find_snapshot(start, end), end) ||
           (!is_utf16 && bytes->length > 0 && start[0] == FSMRT_LOG_GAP);
}

static LogOutcome lose_sync(LogCursor *cursor, size_t resume_at, LogOutcome outcome)
{
    cursor->is_synced = false;
    cursor->offset = resume_at;
    return outcome;
}

static LogOutcome read_head(LogCursor *cursor, LogRecord *record)
{
    Operands *operands = &record->operands;
    SnapshotHead *head = &record->head;
    operands->next += 3;
    head->version = take_operand(operands);
    record->instance = cursor->speaker = take_operand(operands);
    head->name = take_operand(operands);
    head->shape = take_operand(operands);
    head->text = take_operand(operands);
    head->is_new = take_operand(operands) != 0;
    head->now = take_operand(operands);
    head->now |= (uint64_t)take_operand(operands) << 32;
    cursor->is_synced = true;
    return head->version > FSMRT_LOG_VERSION ? lose_sync(cursor, cursor->offset, LOG_NEWER)
                                             : LOG_RECORD;
}

/* Takes in the record that lies at `start`, and checks it if it carries a check. */
static LogOutcome take_record(LogCursor *cursor, const uint8_t *start, LogRecord *record)
{
    const uint8_t *end = record->operands.end;
    const size_t past = record->offset + (size_t)(end - start);
    const bool is_snapshot = starts_snapshot(start, end);
    if (is_snapshot && cursor->is_synced && start[1] != fsmrt_log_stream_check(cursor->check)) {
        /* A target that was reset begins again from nothing, and that is no damage. */
        return lose_sync(cursor, record->offset, start[1] == 0 ? LOG_GAP : LOG_DAMAGED);
    }
    if (!is_tag(record->tag) || (record->tag > FSMRT_LOG_INSTANCE && !is_snapshot)) {
        return lose_sync(cursor, past, LOG_DAMAGED);
    }
    cursor->check = fsmrt_log_mix(is_snapshot ? 0 : cursor->check, record->tag);
    if (is_end_tag(record->tag) && start[1] != fsmrt_log_stream_check(cursor->check)) {
        return lose_sync(cursor, record->offset + 1, LOG_DAMAGED);
    }
    for (const uint8_t *at = start + 1; at < end; at++) {
        cursor->check = fsmrt_log_mix(cursor->check, *at);
    }
    cursor->offset = past;
    return is_snapshot ? read_head(cursor, record) : LOG_RECORD;
}

static bool starts_end(const uint8_t *start)
{
    return is_tag(*start) && is_end_tag(*start);
}

/* An END has one byte after its tag, and any other record goes on up to the next tag. */
static const uint8_t *record_end(const uint8_t *start, const uint8_t *last)
{
    const uint8_t *end = start + 1;
    while (end < last && (starts_end(start) ? end == start + 1 : !is_tag(*end))) {
        end++;
    }
    return end;
}

LogOutcome log_next(LogCursor *cursor, const Buffer *bytes, bool is_complete, LogRecord *record)
{
    const uint8_t *first = (const uint8_t *)buffer_text(bytes);
    const uint8_t *last = first + bytes->length;
    for (;;) {
        const uint8_t *start = first + cursor->offset;
        start = cursor->is_synced ? start : find_snapshot(start, last);
        cursor->offset = (size_t)(start - first);
        if (start == last || (!cursor->is_synced && !starts_snapshot(start, last))) {
            return LOG_EXHAUSTED;
        }
        const uint8_t *end = record_end(start, last);
        *record = (LogRecord){.tag = *start,
                              .instance = cursor->speaker,
                              .offset = cursor->offset,
                              .operands = {start + 1, end, false}};
        /* An overflow may have cut the record before it short. */
        if (*start == FSMRT_LOG_GAP || (end == start + 2 && start[1] == FSMRT_LOG_GAP)) {
            return lose_sync(cursor, cursor->offset + 1, LOG_GAP);
        }
        if (starts_end(start) ? end == start + 1
                              : end == last && (!is_complete || *start == FSMRT_LOG_SNAPSHOT)) {
            return LOG_EXHAUSTED;
        }
        const LogOutcome outcome = take_record(cursor, start, record);
        if (outcome != LOG_RECORD || record->tag != FSMRT_LOG_INSTANCE) {
            return outcome;
        }
        cursor->speaker = take_operand(&record->operands);
    }
}
