/* Recording: what goes into a machine, as a log that `fsmc replay` and `fsmc view` read. Part of
 * <fsmrt.h>; the machine needs `fsmc --record`, and is attached with its NAME_record().
 *
 * Any number of instances may share a recorder. It belongs to one thread at a time, as they do. */
#ifndef FSMRT_RECORD_H
#define FSMRT_RECORD_H

#include "fsmrt_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Its members are private. */
typedef struct fsmrt_recorder {
    uint8_t *memory;
    size_t size;
    size_t next;      /* where the next byte goes */
    size_t unread;    /* one more than `size` once some have been overwritten */
    uint32_t written; /* wraps */
    uint32_t check;   /* of the bytes since the last snapshot began */
    uint32_t speaker; /* the id of the instance that wrote last */
    uint8_t spare;    /* the whole ring, if it was given no memory */
} fsmrt_recorder;

/* The memory becomes a ring, in which the newest bytes overwrite the oldest. */
void fsmrt_recorder_init(fsmrt_recorder *recorder, void *memory, size_t bytes);

/* Takes up to `capacity` of the oldest bytes out of the ring, and returns how many. A log is all
 * that was read, in order. */
size_t fsmrt_recorder_read(fsmrt_recorder *recorder, void *out, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
