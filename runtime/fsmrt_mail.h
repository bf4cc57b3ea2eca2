/* Messages: events that wait until their receiver's clock has caught up. Part of <fsmrt.h>.
 *
 * An event sent straight to a member that has yet to be ticked arrives in that member's past, so
 * the timers that it starts run out early. A message is instead delivered as the pool's tick begins
 * or ends, once its receiver is owed no time. Each member gets its messages in the order of their
 * posting. One that is posted during a delivery waits for the next delivery. */
#ifndef FSMRT_MAIL_H
#define FSMRT_MAIL_H

#include "fsmrt_pool.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Broadcasts to every member of a machine, whatever its group. */
#define FSMRT_ALL_GROUPS (UINT32_MAX - 1U)

/* One event for one member. Read only; a saved game keeps those that wait. */
typedef struct fsmrt_message {
    fsmrt_handle receiver;
    void *event;                /* a NAME_event of the receiver's machine */
    struct fsmrt_message *next; /* or NULL */
} fsmrt_message;

typedef struct fsmrt_mailbox {
    /* Read only. */
    uint32_t capacity;
    uint32_t count;
    uint32_t undelivered; /* so far: their receivers had gone or stopped, or refused them */
    fsmrt_message *first; /* the oldest that waits, or NULL */

    /* Private. */
    fsmrt_message *last;
    fsmrt_message *spare; /* those that have been used, and are free again */
    fsmrt_message *messages;
    unsigned char *events;
    size_t event_size;
    fsmrt_result (*deliver)(fsmrt_pool *pool);
} fsmrt_mailbox;

/* Gives the pool an empty mailbox. `messages` and `events` are arrays of `capacity` items; the
 * latter's take `event_size`. */
void fsmrt_pool_init_mailbox(fsmrt_pool *pool, fsmrt_mailbox *mailbox, fsmrt_message *messages,
                             void *events, size_t event_size, uint32_t capacity);

/* Copies `event`, a NAME_event of `machine`, into the mailbox and returns FSMRT_QUEUED. Otherwise
 * nothing is posted, and the result is the first of these that applies:
 *
 *   FSMRT_STOPPED  the handle names no member
 *   FSMRT_INVALID  the member is of another machine, or no mailbox can hold an event of this size
 *   FSMRT_FULL     the mailbox has no room */
fsmrt_result fsmrt_pool_post(fsmrt_pool *pool, fsmrt_handle receiver, const fsmrt_machine *machine,
                             const void *event);

/* Posts to each member of `machine` that is now in the group, except `sender`, which may name none.
 * Each takes a message. If there is not room for all, none is posted and the result is FSMRT_FULL.
 * It is FSMRT_IGNORED if there is nobody to post to. */
fsmrt_result fsmrt_pool_broadcast(fsmrt_pool *pool, uint32_t group, fsmrt_handle sender,
                                  const fsmrt_machine *machine, const void *event);

#ifdef __cplusplus
}
#endif

#endif
