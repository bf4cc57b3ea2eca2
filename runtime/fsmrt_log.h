/* What a recording machine, the recorder and `fsmc replay` agree on. Private; docs/recording.md
 * describes the format, and users keep logs, so none of it may change without a new version. */
#ifndef FSMRT_LOG_H
#define FSMRT_LOG_H

#include "fsmrt_math.h"
#include "fsmrt_record.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FSMRT_LOG_VERSION 1U
#define FSMRT_LOG_MAGIC 0x4CU /* 'L' */

/* A record is a tag and its operands. Only a tag has its top bit set, so a reader can start
 * anywhere.
 */
#define FSMRT_LOG_END 0x80U        /* plus six bits that check the instance */
#define FSMRT_LOG_SHORT_TICK 0xC0U /* plus its length */
#define FSMRT_LOG_TICK 0xE8U
#define FSMRT_LOG_SAME_TICK 0xE9U
#define FSMRT_LOG_START 0xEAU
#define FSMRT_LOG_STOP 0xEBU
#define FSMRT_LOG_EVENT 0xECU
#define FSMRT_LOG_FIELD 0xEDU
#define FSMRT_LOG_ANSWER 0xEEU
#define FSMRT_LOG_LEAF 0xEFU
#define FSMRT_LOG_RESULT 0xF0U
#define FSMRT_LOG_INSTANCE 0xF1U
#define FSMRT_LOG_SNAPSHOT 0xFEU
#define FSMRT_LOG_GAP 0xFFU

/* A number has six bits to a byte, the lowest first. This bit says that more follow. */
#define FSMRT_LOG_MORE 0x40U

/* An instance writes a snapshot at least this often, for a reader that joins a stream late. */
#define FSMRT_LOG_CALLS_PER_SNAPSHOT 256U

/* An instance's side of a recording. */
typedef struct fsmrt_recording {
    fsmrt_recorder *recorder; /* NULL while it is not recorded */
    void *owner;              /* the instance, but only inside a call that is being recorded */
    uint32_t id;
    uint32_t now[2]; /* the sum of its ticks, low word first */
    uint32_t last_tick;
    uint32_t snapshot_end; /* recorder->written after its last snapshot */
    uint32_t calls;        /* since that snapshot */
    uint32_t sum;          /* of a term for each field and active leaf */
    uint32_t trail;        /* a hash of the actions of this call */
    uint32_t actions;      /* how many of them have begun */
    uint32_t stretch;      /* changes with each call and each action */
    bool is_new;           /* it has written no snapshot yet */
    bool is_inside;        /* the call's own record has been written */
    bool is_silent;        /* changes to fields are the machine's own, which a replay works out */
} fsmrt_recording;

/* What a query, or an action with a result, last gave. */
typedef struct fsmrt_logged_answer {
    uint32_t key; /* a hash of the arguments */
    uint32_t value;
    uint32_t stretch;
    uint32_t asks; /* in that stretch */
} fsmrt_logged_answer;

static inline uint32_t fsmrt_log_mix(uint32_t hash, uint32_t value)
{
    return (hash ^ value) * 0x9E3779B1U;
}

/* Processors differ in the bits of the NaN that they compute. */
static inline uint32_t fsmrt_log_f32(float value)
{
    const uint32_t bits = fsmrt_f32_to_bits(value);
    return ((bits << 1U) > 0xFF000000U) ? 0x7FC00000U : bits;
}

static inline uint32_t fsmrt_log_key(uint32_t hash)
{
    return hash >> 20U;
}

/* Leaves have the weight 1. */
static inline uint32_t fsmrt_log_weight(uint32_t field)
{
    return fsmrt_log_mix(field + 1U, 0U) | 1U;
}

static inline unsigned fsmrt_log_state_check(uint32_t sum, uint32_t trail)
{
    const uint32_t hash = fsmrt_log_mix(sum, trail);
    return (unsigned)(fsmrt_log_mix(hash, hash >> 16U) >> 26U);
}

static inline unsigned fsmrt_log_stream_check(uint32_t hash)
{
    return (unsigned)(hash >> 25U);
}

/* It is ignored for a tick and handled for any other call, and then goes without saying. */
static inline fsmrt_result fsmrt_log_usual_result(bool is_tick)
{
    return is_tick ? FSMRT_IGNORED : FSMRT_HANDLED;
}

void fsmrt_log_attach(fsmrt_recording *log, fsmrt_recorder *recorder, uint32_t id);
/* Begins a record. Inside a call, its first operand is the number of actions so far. */
void fsmrt_log_begin(fsmrt_recording *log, unsigned tag);
void fsmrt_log_number(const fsmrt_recording *log, uint32_t number);

/* Returns false unless a snapshot is due, and otherwise writes its head. */
bool fsmrt_log_begin_snapshot(fsmrt_recording *log, uint32_t name, uint32_t shape, uint32_t text);
void fsmrt_log_numbers(const fsmrt_recording *log, const uint32_t *numbers, unsigned count);
void fsmrt_log_end_snapshot(fsmrt_recording *log);

void fsmrt_log_tick(fsmrt_recording *log, fsmrt_time elapsed);
void fsmrt_log_action(fsmrt_recording *log, unsigned function);
void fsmrt_log_answer(fsmrt_recording *log, fsmrt_logged_answer *last, unsigned index, uint32_t key,
                      uint32_t value);
void fsmrt_log_new_field(fsmrt_recording *log, uint32_t *seen, unsigned field, uint32_t value);
void fsmrt_log_new_leaf(fsmrt_recording *log, uint32_t *seen, uint32_t leaf);
void fsmrt_log_end_call(fsmrt_recording *log, fsmrt_result result, fsmrt_result usual);

/* `seen` has the last value of every field. */
static inline void fsmrt_log_field(fsmrt_recording *log, uint32_t *seen, unsigned field,
                                   uint32_t value)
{
    if (seen[field] != value) {
        fsmrt_log_new_field(log, seen, field, value);
    }
}

#ifdef __cplusplus
}
#endif

#endif
