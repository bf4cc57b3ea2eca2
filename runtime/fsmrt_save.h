/* Saving: an instance to and from bytes that any target, and any later release, can read. Part of
 * <fsmrt.h>; the machine needs `fsmc --reflect`.
 *
 * A save holds the active states, fields, timers, histories, deferred events and random generator,
 * all by name, so it outlives additions to the machine. It holds no opaque values. */
#ifndef FSMRT_SAVE_H
#define FSMRT_SAVE_H

#include "fsmrt_pool.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fsmrt_load_reason {
    FSMRT_LOAD_OK,
    FSMRT_LOAD_INVALID, /* no --reflect, or called from one of the instance's actions */
    FSMRT_LOAD_NOT_A_SAVE,
    FSMRT_LOAD_CUT_SHORT,
    FSMRT_LOAD_DAMAGED,
    FSMRT_LOAD_NEWER_FORMAT,
    FSMRT_LOAD_OTHER_MACHINE,
    FSMRT_LOAD_OTHER_CLOCK,
    FSMRT_LOAD_UNKNOWN_STATE,
    FSMRT_LOAD_MISPLACED_STATE, /* it cannot be active, or be remembered, with the others */
    FSMRT_LOAD_UNKNOWN_EVENT,
    FSMRT_LOAD_UNKNOWN_MEMBER,
    FSMRT_LOAD_OTHER_TYPE,
    FSMRT_LOAD_NO_ROOM /* for a deferred event, or for the timer of a delayed one */
} fsmrt_load_reason;

typedef struct fsmrt_load_error {
    fsmrt_load_reason reason;
    const char *text; /* the reason in words: "the machine has no such state" */
    char name[64];    /* the state, event, field or machine at fault, in printable ASCII; or "" */
} fsmrt_load_error;

/* Returns the size of the save, and has written it if that is no more than `capacity`. Returns 0
 * without --reflect, or from one of the instance's actions. */
size_t fsmrt_save(const fsmrt_machine *machine, const void *instance, void *buffer,
                  size_t capacity);

/* Makes an initialised instance, started or not, what the save describes. It keeps its opaque
 * fields, and no action runs. The data may be anything at all, and may go on beyond the save. On
 * failure the instance is as it was, and `error`, unless NULL, says why. */
bool fsmrt_load(const fsmrt_machine *machine, void *instance, const void *data, size_t size,
                fsmrt_load_error *error);

typedef enum fsmrt_drop_kind {
    FSMRT_DROP_STATE,   /* an active state */
    FSMRT_DROP_HISTORY, /* a state that a history remembered */
    FSMRT_DROP_VALUE,   /* that of a field, an argument or an elapsed(), or what was out of range */
    FSMRT_DROP_TIMER,   /* a running timer, or the time beyond its new duration */
    FSMRT_DROP_EVENT    /* one that was deferred, delayed or posted */
} fsmrt_drop_kind;

/* Something that an instance held, and the new build of its machine has no place for. */
typedef struct fsmrt_drop {
    fsmrt_drop_kind kind;
    const char *text;    /* why, in words: "the machine has no such state" */
    char name[128];      /* its full path in the old build, in printable ASCII: "Combat.Flank" */
    unsigned ancestor;   /* what a state fell back to; FSMRT_NONE for the machine itself */
    fsmrt_handle member; /* only from fsmrt_pool_migrate */
} fsmrt_drop;

/* Hears of each drop before the instance changes, so it must leave the instance alone. */
typedef void (*fsmrt_report)(void *context, const fsmrt_drop *drop);

/* As fsmrt_load, but no state, field or event makes it fail. An active state that is gone falls
 * back to its nearest ancestor that survives, and anything else that does not fit is dropped.
 * `report` may be NULL. */
bool fsmrt_load_lenient(const fsmrt_machine *machine, void *instance, const void *data, size_t size,
                        fsmrt_report report, void *context, fsmrt_load_error *error);

#ifdef __cplusplus
}
#endif

#endif
