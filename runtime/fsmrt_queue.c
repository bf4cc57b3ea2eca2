/* The queues of waiting events. They are short, so the oldest event stays at the front and the rest
 * move up: that takes less code and less RAM than a ring. */
#include "fsmrt_tables.h"

/* Copies forwards, so `to` may overlap a later `from`. */
static void copy_bytes(void *to, const void *from, unsigned size)
{
    for (unsigned i = 0U; i < size; i++) {
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
}

fsmrt_result fsmrt_enqueue(const fsmrt_call *call, unsigned queue, const void *event)
{
    const FSMRT_ROM fsmrt_tables *tables = call->tables;
    if ((queue == FSMRT_NO_QUEUE) || (call->waiting[queue] == tables->queue_size)) {
        return fsmrt_no_room(call->status);
    }
    const unsigned place = call->waiting[queue];
    call->waiting[queue]++;
    *call->status |= FSMRT_STATUS_QUEUED;
    copy_bytes(fsmrt_queued(call, queue, place), event, tables->event_size);
    return FSMRT_QUEUED;
}

void fsmrt_dequeue(const fsmrt_call *call, unsigned queue, unsigned place)
{
    const unsigned size = call->tables->event_size;
    unsigned char *event = fsmrt_queued(call, queue, place);
    call->waiting[queue]--;
    copy_bytes(call->spare, event, size);
    copy_bytes(event, &event[size], (call->waiting[queue] - place) * size);
}
