/* Pools. A slot is never reused while its machine is running, so an action may despawn any member,
 * its own included, and spawn another at once. */
#include "fsmrt_slots.h"

static const fsmrt_handle no_member = {0U, 0U};

void fsmrt_pool_init(fsmrt_pool *pool, fsmrt_slot *slots, void *instances, size_t instance_size,
                     uint32_t capacity)
{
    pool->capacity = capacity;
    pool->count = 0U;
    pool->turn = 0U;
    pool->slots = slots;
    pool->instances = (unsigned char *)instances;
    pool->instance_size = instance_size;
    pool->first_free = 0U;
    pool->leaving = 0U;
    pool->ticking = false;
    pool->mailbox = NULL;
    fsmrt_pool_init_groups(pool, NULL, 0U);
    for (uint32_t i = 0U; i < capacity; i++) {
        slots[i].generation = 0U;
        slots[i].phase = (uint8_t)FSMRT_SLOT_FREE;
    }
}

void fsmrt_pool_init_groups(fsmrt_pool *pool, bool *frozen, uint32_t count)
{
    pool->frozen = frozen;
    pool->groups = count;
    for (uint32_t group = 0U; group < count; group++) {
        frozen[group] = false;
    }
}

fsmrt_handle fsmrt_pool_restore(fsmrt_pool *pool, const fsmrt_machine *machine, uint32_t group,
                                uint32_t index, fsmrt_time owed)
{
    if ((index >= pool->capacity) || (pool->slots[index].phase != (uint8_t)FSMRT_SLOT_FREE) ||
        (fsmrt_instance_size(machine) > pool->instance_size)) {
        return no_member;
    }
    fsmrt_slot *slot = &pool->slots[index];
    slot->machine = machine;
    slot->generation = (slot->generation == UINT32_MAX) ? 1U : (slot->generation + 1U);
    slot->group = group;
    slot->owed = owed;
    slot->has_mail = false;
    slot->phase = (uint8_t)FSMRT_SLOT_FRESH;
    pool->count++;
    fsmrt_init(machine, fsmrt_instance_at(pool, index));
    return fsmrt_pool_at(pool, index);
}

fsmrt_handle fsmrt_pool_spawn(fsmrt_pool *pool, const fsmrt_machine *machine, uint32_t group)
{
    while ((pool->first_free < pool->capacity) &&
           (pool->slots[pool->first_free].phase != (uint8_t)FSMRT_SLOT_FREE)) {
        pool->first_free++;
    }
    return fsmrt_pool_restore(pool, machine, group, pool->first_free, 0U);
}

/* A machine that is in the middle of a call refuses to stop. */
static void release(fsmrt_pool *pool, uint32_t index)
{
    fsmrt_slot *slot = &pool->slots[index];
    slot->phase = (uint8_t)FSMRT_SLOT_STOPPING;
    if (fsmrt_stop(slot->machine, fsmrt_instance_at(pool, index)) == FSMRT_INVALID) {
        slot->phase = (uint8_t)FSMRT_SLOT_LEAVING;
        pool->leaving++;
    } else {
        slot->phase = (uint8_t)FSMRT_SLOT_FREE;
        pool->first_free = (index < pool->first_free) ? index : pool->first_free;
    }
}

static void release_leavers(fsmrt_pool *pool)
{
    for (uint32_t i = 0U; (pool->leaving != 0U) && (i < pool->capacity); i++) {
        if (pool->slots[i].phase == (uint8_t)FSMRT_SLOT_LEAVING) {
            pool->leaving--;
            release(pool, i);
        }
    }
}

bool fsmrt_pool_despawn(fsmrt_pool *pool, fsmrt_handle member)
{
    if (fsmrt_slot_of(pool, member) == NULL) {
        return false;
    }
    pool->count--;
    release(pool, member.index);
    return true;
}

fsmrt_handle fsmrt_pool_at(const fsmrt_pool *pool, uint32_t index)
{
    if ((index >= pool->capacity) || !fsmrt_holds_member(&pool->slots[index])) {
        return no_member;
    }
    const fsmrt_handle member = {index, pool->slots[index].generation};
    return member;
}

void *fsmrt_pool_instance(const fsmrt_pool *pool, fsmrt_handle member)
{
    return (fsmrt_slot_of(pool, member) != NULL) ? fsmrt_instance_at(pool, member.index) : NULL;
}

const fsmrt_machine *fsmrt_pool_machine(const fsmrt_pool *pool, fsmrt_handle member)
{
    const fsmrt_slot *slot = fsmrt_slot_of(pool, member);
    return (slot != NULL) ? slot->machine : NULL;
}

uint32_t fsmrt_pool_group(const fsmrt_pool *pool, fsmrt_handle member)
{
    const fsmrt_slot *slot = fsmrt_slot_of(pool, member);
    return (slot != NULL) ? slot->group : FSMRT_NO_GROUP;
}

fsmrt_time fsmrt_pool_owed(const fsmrt_pool *pool, fsmrt_handle member)
{
    const fsmrt_slot *slot = fsmrt_slot_of(pool, member);
    return (slot != NULL) ? slot->owed : 0U;
}

void fsmrt_pool_move(fsmrt_pool *pool, fsmrt_handle member, uint32_t group)
{
    fsmrt_slot *slot = fsmrt_slot_of(pool, member);
    if (slot != NULL) {
        slot->group = group;
    }
}

void fsmrt_pool_freeze(fsmrt_pool *pool, uint32_t group, bool frozen)
{
    if (group < pool->groups) {
        pool->frozen[group] = frozen;
    }
}

bool fsmrt_pool_frozen(const fsmrt_pool *pool, uint32_t group)
{
    return (group < pool->groups) && pool->frozen[group];
}

static bool is_awake(const fsmrt_pool *pool, const fsmrt_slot *slot)
{
    return (slot->phase == (uint8_t)FSMRT_SLOT_LIVE) && !fsmrt_pool_frozen(pool, slot->group);
}

/* A member that froze while it was owed time takes one more turn if it has mail. Otherwise that
 * mail would wait for the thaw, and could fill the mailbox for everyone. */
static bool takes_a_turn(const fsmrt_pool *pool, const fsmrt_slot *slot)
{
    return is_awake(pool, slot) || ((slot->phase == (uint8_t)FSMRT_SLOT_LIVE) && slot->has_mail);
}

static void pass_time(fsmrt_pool *pool, fsmrt_time elapsed)
{
    for (uint32_t i = 0U; i < pool->capacity; i++) {
        fsmrt_slot *slot = &pool->slots[i];
        if (slot->phase == (uint8_t)FSMRT_SLOT_FRESH) {
            slot->phase = (uint8_t)FSMRT_SLOT_LIVE;
        }
        if (is_awake(pool, slot)) {
            slot->owed =
                (elapsed > (UINT32_MAX - slot->owed)) ? UINT32_MAX : (slot->owed + elapsed);
        }
    }
}

static fsmrt_result tick_member(fsmrt_pool *pool, uint32_t index, fsmrt_prepare prepare,
                                void *context)
{
    fsmrt_slot *slot = &pool->slots[index];
    const fsmrt_time elapsed = slot->owed;
    slot->owed = 0U;
    slot->has_mail = false;
    if (prepare != NULL) {
        prepare(context, fsmrt_pool_at(pool, index), elapsed);
    }
    if (slot->phase != (uint8_t)FSMRT_SLOT_LIVE) { /* `prepare` despawned it */
        return FSMRT_IGNORED;
    }
    const fsmrt_result result = fsmrt_tick(slot->machine, fsmrt_instance_at(pool, index), elapsed);
    return (result <= FSMRT_STOPPED) ? FSMRT_IGNORED : result;
}

/* The call is indirect, so that a pool without a mailbox links without fsmrt_mail.c. */
static fsmrt_result deliver_mail(fsmrt_pool *pool)
{
    return (pool->mailbox != NULL) ? pool->mailbox->deliver(pool) : FSMRT_IGNORED;
}

fsmrt_result fsmrt_pool_tick(fsmrt_pool *pool, fsmrt_time elapsed, uint32_t budget,
                             fsmrt_prepare prepare, void *context)
{
    if (pool->ticking) {
        return FSMRT_INVALID;
    }
    pool->ticking = true;
    release_leavers(pool);
    fsmrt_result result = deliver_mail(pool);
    pass_time(pool, elapsed);

    uint32_t ticked = 0U;
    uint32_t index = (pool->turn < pool->capacity) ? pool->turn : 0U;
    for (uint32_t seen = 0U; (seen < pool->capacity) && (ticked < budget); seen++) {
        if (takes_a_turn(pool, &pool->slots[index])) {
            result = fsmrt_gravest(result, tick_member(pool, index, prepare, context));
            ticked++;
        }
        index = ((index + 1U) < pool->capacity) ? (index + 1U) : 0U;
    }
    pool->turn = index;

    result = fsmrt_gravest(result, deliver_mail(pool));
    release_leavers(pool);
    pool->ticking = false;
    return result;
}
