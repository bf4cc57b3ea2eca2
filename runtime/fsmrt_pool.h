/* Pools: many instances, of any mix of machines, in the caller's memory. Part of <fsmrt.h>.
 *
 * Every function but fsmrt_pool_tick may be called from a member's action. Members tick in the
 * order of their slots and a spawn takes the lowest free one, so a run repeats exactly. */
#ifndef FSMRT_POOL_H
#define FSMRT_POOL_H

#include "fsmrt_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names one member, and never the next user of its slot. A zeroed handle names none. */
typedef struct fsmrt_handle {
    uint32_t index; /* of the slot: use it for arrays of your own */
    uint32_t generation;
} fsmrt_handle;

/* The group of a member that is never frozen. */
#define FSMRT_NO_GROUP UINT32_MAX
/* The budget that ticks every member. */
#define FSMRT_NO_BUDGET UINT32_MAX

/* Private: what the pool knows of one member. */
typedef struct fsmrt_slot {
    const fsmrt_machine *machine;
    uint32_t generation;
    uint32_t group;
    fsmrt_time owed;
    uint8_t phase;
    bool has_mail; /* which waits for its next tick */
} fsmrt_slot;

struct fsmrt_mailbox;

typedef struct fsmrt_pool {
    uint32_t capacity; /* read only */
    uint32_t count;    /* read only */
    uint32_t turn;     /* the slot that the next tick starts from; a saved game keeps it */

    /* Private. */
    fsmrt_slot *slots;
    unsigned char *instances;
    size_t instance_size;
    bool *frozen;
    uint32_t groups;
    uint32_t first_free; /* no slot below it is free */
    uint32_t leaving;
    bool ticking;
    struct fsmrt_mailbox *mailbox; /* or NULL */
} fsmrt_pool;

/* `slots` and `instances` are arrays of `capacity` items; the latter's take `instance_size`. */
void fsmrt_pool_init(fsmrt_pool *pool, fsmrt_slot *slots, void *instances, size_t instance_size,
                     uint32_t capacity);
/* Lets the groups below `count` freeze, and thaws them all. `frozen` has `count` items. */
void fsmrt_pool_init_groups(fsmrt_pool *pool, bool *frozen, uint32_t count);

/* Adds an instance as fsmrt_init leaves it: set its inputs, then start it. Its first tick is the
 * pool's next. The handle names none if the pool is full or the instance too large. */
fsmrt_handle fsmrt_pool_spawn(fsmrt_pool *pool, const fsmrt_machine *machine, uint32_t group);
/* The same in a given slot, which must be free, with time already owed: for loading a game. */
fsmrt_handle fsmrt_pool_restore(fsmrt_pool *pool, const fsmrt_machine *machine, uint32_t group,
                                uint32_t index, fsmrt_time owed);
/* The handle dies at once and the member is stopped, which runs its exit blocks. One that is in the
 * middle of a call is stopped, and its slot freed, when the pool's tick ends or its next begins.
 * Returns false if the handle named none. */
bool fsmrt_pool_despawn(fsmrt_pool *pool, fsmrt_handle member);

/* The member in a slot, if any. */
fsmrt_handle fsmrt_pool_at(const fsmrt_pool *pool, uint32_t index);
/* For a handle that names none these give NULL, NULL, FSMRT_NO_GROUP and 0. */
void *fsmrt_pool_instance(const fsmrt_pool *pool, fsmrt_handle member);
const fsmrt_machine *fsmrt_pool_machine(const fsmrt_pool *pool, fsmrt_handle member);
uint32_t fsmrt_pool_group(const fsmrt_pool *pool, fsmrt_handle member);
/* The time that has passed for it since it was last ticked. */
fsmrt_time fsmrt_pool_owed(const fsmrt_pool *pool, fsmrt_handle member);

void fsmrt_pool_move(fsmrt_pool *pool, fsmrt_handle member, uint32_t group);
/* No time passes for the members of a frozen group, though they can still be sent events. */
void fsmrt_pool_freeze(fsmrt_pool *pool, uint32_t group, bool frozen);
bool fsmrt_pool_frozen(const fsmrt_pool *pool, uint32_t group);

/* Called just before a member's tick, to bring its inputs up to date. */
typedef void (*fsmrt_prepare)(void *context, fsmrt_handle member, fsmrt_time elapsed);

/* Lets time pass for every member that is not frozen, and ticks up to `budget` of them, going on
 * from where the last call stopped; each gets all the time that it is owed. `prepare` may be NULL.
 * Returns FSMRT_OVERFLOW or FSMRT_RUNAWAY if a member's tick or message did, FSMRT_INVALID from
 * inside the pool's own tick, and otherwise whether any member took a transition. */
fsmrt_result fsmrt_pool_tick(fsmrt_pool *pool, fsmrt_time elapsed, uint32_t budget,
                             fsmrt_prepare prepare, void *context);

#ifdef __cplusplus
}
#endif

#endif
