/* Splits a log's bytes into records, and checks them. It needs no machine, and takes any bytes. */
#ifndef FSMC_REPLAY_LOG_H
#define FSMC_REPLAY_LOG_H

#include "base/buffer.h"
#include "fsmrt_log.h"

/* A log is held whole, so that a replay can seek. That is over a hundred million calls. */
enum { LOG_MIB_LIMIT = 512 };

/* The numbers that follow a tag, still encoded. */
typedef struct Operands {
    const uint8_t *next;
    const uint8_t *end;
    bool ran_out; /* one was asked for that is missing or too long */
} Operands;

/* Gives 0 if there is none. */
uint32_t take_operand(Operands *operands);

static inline bool has_operand(const Operands *operands)
{
    return operands->next < operands->end;
}

typedef struct SnapshotHead {
    uint32_t version;
    uint32_t name;
    uint32_t shape;
    uint32_t text;
    bool is_new; /* recording began here */
    uint64_t now;
} SnapshotHead;

typedef struct LogRecord {
    unsigned tag;
    uint32_t instance;
    size_t offset;
    Operands operands; /* of a snapshot, those after its head */
    SnapshotHead head;
} LogRecord;

/* A place in a log. A zeroed one is its start, and a copy is a place to come back to. */
typedef struct LogCursor {
    size_t offset;
    bool is_synced; /* it has met a snapshot since the last gap or damage */
    uint32_t check;
    uint32_t speaker;
} LogCursor;

typedef enum LogOutcome {
    LOG_RECORD,
    LOG_EXHAUSTED, /* no whole record is left; the cursor stays before what there is */
    LOG_GAP,       /* the ring overflowed here */
    LOG_DAMAGED,   /* a check failed, so the records since the last END cannot be trusted */
    LOG_NEWER,     /* a snapshot in a format that this release does not know */
} LogOutcome;

/* A record is known to be whole only once the next begins, unless it is an END or `is_complete`
 * says that no more bytes will come. After a gap or damage, it goes on from the next snapshot. */
LogOutcome log_next(LogCursor *cursor, const Buffer *bytes, bool is_complete, LogRecord *record);

static inline bool is_end_tag(unsigned tag)
{
    return tag < FSMRT_LOG_SHORT_TICK;
}

static inline bool is_tick_tag(unsigned tag)
{
    return tag >= FSMRT_LOG_SHORT_TICK && tag <= FSMRT_LOG_SAME_TICK;
}

/* Whether the bytes hold a snapshot, or at least are not text as a script would be. */
bool looks_like_log(const Buffer *bytes);

#endif
