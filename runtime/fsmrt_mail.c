/* A pool's mailbox. The messages that wait are a linked list, so one can stay behind for a late
 * receiver without holding up the rest, and no event moves while its receiver is reading it. */
#include "fsmrt_slots.h"

static void remove_message(fsmrt_mailbox *mailbox, fsmrt_message *previous, fsmrt_message *message)
{
    if (previous != NULL) {
        previous->next = message->next;
    } else {
        mailbox->first = message->next;
    }
    if (mailbox->last == message) {
        mailbox->last = previous;
    }
    message->next = mailbox->spare;
    mailbox->spare = message;
    mailbox->count--;
}

/* Returns what the message adds to the result of the pool's tick. */
static fsmrt_result hand_over(fsmrt_pool *pool, const fsmrt_slot *slot,
                              const fsmrt_message *message)
{
    fsmrt_result result = FSMRT_STOPPED;
    if (slot != NULL) {
        result = fsmrt_dispatch(slot->machine, fsmrt_instance_at(pool, message->receiver.index),
                                message->event);
    }
    if (result <= FSMRT_FULL) {
        pool->mailbox->undelivered++;
        return (result == FSMRT_FULL) ? FSMRT_OVERFLOW : FSMRT_IGNORED;
    }
    return (result > FSMRT_HANDLED) ? FSMRT_IGNORED : result;
}

/* No time passes meanwhile, so a member gets either all of its older messages or none. Replies join
 * the end of the list and are left there, which bounds the work. */
static fsmrt_result deliver(fsmrt_pool *pool)
{
    fsmrt_mailbox *mailbox = pool->mailbox;
    fsmrt_result result = FSMRT_IGNORED;
    fsmrt_message *previous = NULL;
    for (uint32_t left = mailbox->count; left != 0U; left--) {
        fsmrt_message *message = (previous != NULL) ? previous->next : mailbox->first;
        fsmrt_slot *slot = fsmrt_slot_of(pool, message->receiver);
        if ((slot != NULL) && (slot->owed != 0U)) {
            slot->has_mail = true;
            previous = message;
        } else {
            result = fsmrt_gravest(result, hand_over(pool, slot, message));
            remove_message(mailbox, previous, message);
        }
    }
    return result;
}

void fsmrt_pool_init_mailbox(fsmrt_pool *pool, fsmrt_mailbox *mailbox, fsmrt_message *messages,
                             void *events, size_t event_size, uint32_t capacity)
{
    mailbox->capacity = capacity;
    mailbox->count = 0U;
    mailbox->undelivered = 0U;
    mailbox->first = NULL;
    mailbox->last = NULL;
    mailbox->spare = NULL;
    mailbox->messages = messages;
    mailbox->events = (unsigned char *)events;
    mailbox->event_size = event_size;
    mailbox->deliver = deliver;
    pool->mailbox = mailbox;
}

/* With no spare message, the first `count` are all in use. The rest of the caller's memory is not
 * touched until it is needed. */
static void add_message(fsmrt_mailbox *mailbox, fsmrt_handle receiver, const void *event,
                        size_t size)
{
    fsmrt_message *message = mailbox->spare;
    if (message != NULL) {
        mailbox->spare = message->next;
    } else {
        message = &mailbox->messages[mailbox->count];
        message->event = &mailbox->events[(size_t)mailbox->count * mailbox->event_size];
    }
    message->receiver = receiver;
    message->next = NULL;
    fsmrt_copy(message->event, event, size);
    if (mailbox->last != NULL) {
        mailbox->last->next = message;
    } else {
        mailbox->first = message;
    }
    mailbox->last = message;
    mailbox->count++;
}

/* FSMRT_QUEUED if so many of the machine's events can be added. */
static fsmrt_result find_room(const fsmrt_mailbox *mailbox, const fsmrt_machine *machine,
                              uint32_t count)
{
    if ((mailbox == NULL) || (machine->event_size > mailbox->event_size)) {
        return FSMRT_INVALID;
    }
    return (count > (mailbox->capacity - mailbox->count)) ? FSMRT_FULL : FSMRT_QUEUED;
}

fsmrt_result fsmrt_pool_post(fsmrt_pool *pool, fsmrt_handle receiver, const fsmrt_machine *machine,
                             const void *event)
{
    const fsmrt_slot *slot = fsmrt_slot_of(pool, receiver);
    if (slot == NULL) {
        return FSMRT_STOPPED;
    }
    const fsmrt_result result =
        (slot->machine == machine) ? find_room(pool->mailbox, machine, 1U) : FSMRT_INVALID;
    if (result == FSMRT_QUEUED) {
        add_message(pool->mailbox, receiver, event, machine->event_size);
    }
    return result;
}

static bool is_addressed(const fsmrt_slot *slot, const fsmrt_slot *sender, uint32_t group,
                         const fsmrt_machine *machine)
{
    return fsmrt_holds_member(slot) && (slot != sender) && (slot->machine == machine) &&
           ((group == FSMRT_ALL_GROUPS) || (slot->group == group));
}

fsmrt_result fsmrt_pool_broadcast(fsmrt_pool *pool, uint32_t group, fsmrt_handle sender,
                                  const fsmrt_machine *machine, const void *event)
{
    const fsmrt_slot *own = fsmrt_slot_of(pool, sender);
    uint32_t count = 0U;
    for (uint32_t i = 0U; i < pool->capacity; i++) {
        count += is_addressed(&pool->slots[i], own, group, machine) ? 1U : 0U;
    }
    const fsmrt_result result = find_room(pool->mailbox, machine, count);
    if (result != FSMRT_QUEUED) {
        return result;
    }
    for (uint32_t i = 0U; i < pool->capacity; i++) {
        if (is_addressed(&pool->slots[i], own, group, machine)) {
            add_message(pool->mailbox, fsmrt_pool_at(pool, i), event, machine->event_size);
        }
    }
    return (count != 0U) ? FSMRT_QUEUED : FSMRT_IGNORED;
}
