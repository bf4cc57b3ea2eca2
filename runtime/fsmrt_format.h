/* What saving and loading agree on. Private; docs/saving.md describes the format, and users keep
 * files of it, so nothing here may change without a new version. */
#ifndef FSMRT_FORMAT_H
#define FSMRT_FORMAT_H

#include "fsmrt_reflection.h"

#define FSMRT_SAVE_MAGIC 0x534D5346U /* "FSMS" */
#define FSMRT_SAVE_VERSION 2U        /* the newest */
#define FSMRT_SAVE_WORD 4U /* bytes: the magic, the size and the checksum are one word each */

/* Joins the parts of a path. One that begins with it fits no state but its own. */
#define FSMRT_SAVE_DOT 0x2EU

/* What each record begins with. */
#define FSMRT_RECORD_STATE 0x53U     /* S */
#define FSMRT_RECORD_HISTORY 0x48U   /* H */
#define FSMRT_RECORD_FIELD 0x46U     /* F */
#define FSMRT_RECORD_TIMER 0x54U     /* T */
#define FSMRT_RECORD_DELAYED 0x4CU   /* L */
#define FSMRT_RECORD_COUNTDOWN 0x43U /* C, since version 2 */
#define FSMRT_RECORD_ELAPSED 0x45U   /* E, since version 2 */
#define FSMRT_RECORD_DEFERRED 0x44U  /* D */
#define FSMRT_RECORD_GENERATOR 0x47U /* G */

/* What each value begins with. */
#define FSMRT_VALUE_BOOL 0x62U     /* b */
#define FSMRT_VALUE_NATURAL 0x2BU  /* + */
#define FSMRT_VALUE_NEGATIVE 0x2DU /* - */
#define FSMRT_VALUE_FLOAT 0x66U    /* f */
#define FSMRT_VALUE_TIME 0x74U     /* t */
#define FSMRT_VALUE_MEMBER 0x65U   /* e */

/* Whether a record of this kind ends with a time. */
static inline bool fsmrt_holds_time(uint32_t kind)
{
    return (kind == FSMRT_RECORD_TIMER) || (kind == FSMRT_RECORD_DELAYED) ||
           (kind == FSMRT_RECORD_COUNTDOWN) || (kind == FSMRT_RECORD_ELAPSED);
}

/* The CRC-32 of zlib and Ethernet. */
static inline uint32_t fsmrt_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0U; i < size; i++) {
        crc ^= bytes[i];
        for (unsigned bit = 0U; bit < 8U; bit++) {
            crc = (crc >> 1U) ^ (((crc & 1U) != 0U) ? 0xEDB88320U : 0U);
        }
    }
    return ~crc;
}

static inline size_t fsmrt_name_length(const char *name)
{
    size_t length = 0U;
    while (name[length] != '\0') {
        length++;
    }
    return length;
}

/* "count" of "Left.count". What precedes it is a short name, and so of no use in a save. */
static inline const char *fsmrt_last_part(const char *name)
{
    size_t start = fsmrt_name_length(name);
    while ((start != 0U) && (name[start - 1U] != '.')) {
        start--;
    }
    return &name[start];
}

static inline unsigned fsmrt_status(const fsmrt_reflection *reflection, const void *instance)
{
    return *(const uint8_t *)fsmrt_const_part(instance, reflection->status);
}

static inline bool fsmrt_can_save(const fsmrt_machine *machine, const void *instance)
{
    return (machine->reflection != NULL) &&
           ((fsmrt_status(machine->reflection, instance) & FSMRT_STATUS_BUSY) == 0U);
}

static inline bool fsmrt_is_history(const fsmrt_reflected_state *state)
{
    return state->kind >= (unsigned)FSMRT_KIND_HISTORY;
}

/* Whether a state's timers are counting; the machine's own do whenever it runs. */
static inline bool fsmrt_is_running_in(const fsmrt_machine *machine, const void *instance,
                                       unsigned state)
{
    return ((fsmrt_status(machine->reflection, instance) & FSMRT_STATUS_RUNNING) != 0U) &&
           ((state == 0U) || fsmrt_in(machine, instance, state - 1U));
}

#endif
