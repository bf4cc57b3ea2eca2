/* What the files that work on a pool agree on. Private. */
#ifndef FSMRT_SLOTS_H
#define FSMRT_SLOTS_H

#include "fsmrt_mail.h"
#include "fsmrt_tables.h"

enum {
    FSMRT_SLOT_FREE,
    FSMRT_SLOT_STOPPING, /* despawned, and running its exit blocks */
    FSMRT_SLOT_LEAVING,  /* despawned, but it was too busy to stop */
    FSMRT_SLOT_FRESH,    /* spawned since the last tick began */
    FSMRT_SLOT_LIVE
};

static inline void *fsmrt_instance_at(const fsmrt_pool *pool, uint32_t index)
{
    return &pool->instances[(size_t)index * pool->instance_size];
}

static inline bool fsmrt_holds_member(const fsmrt_slot *slot)
{
    return slot->phase >= (uint8_t)FSMRT_SLOT_FRESH;
}

/* NULL if the handle names no member. */
static inline fsmrt_slot *fsmrt_slot_of(const fsmrt_pool *pool, fsmrt_handle member)
{
    if (member.index >= pool->capacity) {
        return NULL;
    }
    fsmrt_slot *slot = &pool->slots[member.index];
    return (fsmrt_holds_member(slot) && (slot->generation == member.generation)) ? slot : NULL;
}

#endif
