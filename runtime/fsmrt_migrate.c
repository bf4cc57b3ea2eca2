/* Migration: the old instance's records go straight to a lenient draft of the new machine. Once the
 * checks at the start have passed, nothing can fail, so a pool migrates whole or not at all. */
#include "fsmrt_migrate.h"
#include "fsmrt_draft.h"
#include "fsmrt_slots.h"

typedef struct migration {
    fsmrt_draft draft;
    fsmrt_listing old;
    fsmrt_message *message;
} migration;

static void give_up(migration *job, fsmrt_load_reason reason, const char *text)
{
    if (fsmrt_is_sound(&job->draft)) {
        fsmrt_refuse(&job->draft, reason, fsmrt_text_of(job->draft.machine->name));
        job->draft.error.text = text;
    }
}

/* A machine that has gained a generator is seeded with its slot, or all members would roll alike.
 */
static void fill_from_instance(fsmrt_draft *draft, void *source)
{
    fsmrt_seed(draft->machine, draft->room, draft->member.index);
    fsmrt_list_contents((const fsmrt_listing *)source);
}

static void begin_migration(migration *job, const fsmrt_machine *from, const fsmrt_machine *to,
                            fsmrt_report report, void *context)
{
    fsmrt_draft *draft = &job->draft;
    fsmrt_begin_draft(draft, to);
    draft->is_lenient = true;
    draft->report = report;
    draft->report_context = context;
    job->old.machine = from;
    job->old.take = fsmrt_take_record;
    job->old.taker = draft;

    if ((from->reflection == NULL) || (to->reflection == NULL)) {
        give_up(job, FSMRT_LOAD_INVALID, "the machine was compiled without --reflect");
    }
    if (!fsmrt_same_name(from->name, to->name)) {
        give_up(job, FSMRT_LOAD_OTHER_MACHINE, "the new machine has another name");
    }
    if (from->clock_us != to->clock_us) {
        give_up(job, FSMRT_LOAD_OTHER_CLOCK, "the new machine has another clock");
    }
}

static void require_idle(migration *job, const void *instance)
{
    if (!fsmrt_can_save(job->old.machine, instance)) {
        give_up(job, FSMRT_LOAD_INVALID, "an instance is in the middle of a call");
    }
}

bool fsmrt_migrate(const fsmrt_machine *from, const void *instance, const fsmrt_machine *to,
                   void *room, fsmrt_report report, void *context, fsmrt_load_error *error)
{
    migration job;
    begin_migration(&job, from, to, report, context);
    require_idle(&job, instance);
    job.old.instance = instance;
    fsmrt_build_draft(&job.draft, room, fill_from_instance, &job.old);
    return fsmrt_end_draft(&job.draft, error);
}

/* One that is despawned but not yet stopped counts, since its exit blocks have yet to run. */
static bool runs_machine(const fsmrt_slot *slot, const fsmrt_machine *machine)
{
    return (slot != NULL) && (slot->phase != (uint8_t)FSMRT_SLOT_FREE) &&
           (slot->machine == machine);
}

static void check_pool(migration *job, const fsmrt_pool *pool)
{
    const fsmrt_machine *from = job->old.machine;
    const fsmrt_machine *to = job->draft.machine;
    if (pool->ticking) {
        give_up(job, FSMRT_LOAD_INVALID, "the pool is in the middle of a tick");
    }
    if (to->instance_size > pool->instance_size) {
        give_up(job, FSMRT_LOAD_NO_ROOM, "the new instance is too large for the pool");
    }
    /* A machine whose events never fitted the mailbox gets no mail. */
    if ((pool->mailbox != NULL) && (from->event_size <= pool->mailbox->event_size) &&
        (to->event_size > pool->mailbox->event_size)) {
        give_up(job, FSMRT_LOAD_NO_ROOM, "the new event is too large for the mailbox");
    }
    for (uint32_t i = 0U; i < pool->capacity; i++) {
        if (runs_machine(&pool->slots[i], from)) {
            require_idle(job, fsmrt_instance_at(pool, i));
        }
    }
}

/* A message that is dropped loses its receiver, so the next delivery discards it. */
static void migrate_message(void *scratch, void *context)
{
    migration *job = (migration *)context;
    fsmrt_message *message = job->message;
    job->draft.member = message->receiver;
    job->draft.is_complete = true;
    job->draft.message = scratch;
    job->draft.event = NULL;
    if (fsmrt_event_id(job->old.machine, message->event) < job->old.machine->events) {
        fsmrt_list_event(&job->old, message->event);
    }
    job->draft.message = NULL;
    if (job->draft.event != NULL) {
        fsmrt_copy(message->event, scratch, job->draft.machine->event_size);
    } else {
        message->receiver.generation = 0U;
    }
}

bool fsmrt_pool_migrate(fsmrt_pool *pool, const fsmrt_machine *from, const fsmrt_machine *to,
                        fsmrt_report report, void *context, fsmrt_load_error *error)
{
    migration job;
    begin_migration(&job, from, to, report, context);
    check_pool(&job, pool);
    if (!fsmrt_is_sound(&job.draft)) {
        return fsmrt_end_draft(&job.draft, error);
    }
    job.message = (pool->mailbox != NULL) ? pool->mailbox->first : NULL;
    while (job.message != NULL) {
        if (runs_machine(fsmrt_slot_of(pool, job.message->receiver), from)) {
            to->reflection->with_scratch(migrate_message, &job);
        }
        job.message = job.message->next;
    }
    for (uint32_t i = 0U; i < pool->capacity; i++) {
        if (runs_machine(&pool->slots[i], from)) {
            void *instance = fsmrt_instance_at(pool, i);
            pool->slots[i].machine = to;
            job.old.instance = instance;
            job.draft.member = fsmrt_pool_at(pool, i);
            fsmrt_build_draft(&job.draft, instance, fill_from_instance, &job.old);
        }
    }
    return fsmrt_end_draft(&job.draft, error);
}
