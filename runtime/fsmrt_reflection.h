/* The tables that `fsmc --reflect` adds to a machine. Private, like fsmrt_tables.h, whose numbering
 * of states they share: the machine itself is 0. */
#ifndef FSMRT_REFLECTION_H
#define FSMRT_REFLECTION_H

#include "fsmrt_reflect.h"
#include "fsmrt_tables.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fsmrt_reflected_state {
    const char *name; /* as declared */
    unsigned kind;
    unsigned parent;
    unsigned last;
    unsigned region;
    /* A history's part of the instance's memory; for another state, its part of `starts`. */
    unsigned first;
    unsigned count;
} fsmrt_reflected_state;

typedef struct fsmrt_reflected_event {
    unsigned owner;           /* the submachine's use that declares it, or 0 */
    unsigned first_parameter; /* in `fields`, after the machine's own */
    unsigned parameter_count;
    unsigned timer; /* FSMRT_NONE unless it is ever sent with a delay */
    bool is_timer;  /* it is declared as a `timer` */
} fsmrt_reflected_event;

/* Saves hold these numbers. */
enum { FSMRT_TIMER_AFTER, FSMRT_TIMER_EVERY, FSMRT_TIMER_FOR };

typedef struct fsmrt_reflected_timer {
    unsigned state;
    unsigned kind;
    unsigned place;       /* among its state's timers of this kind */
    uint32_t fingerprint; /* of its trigger's text, which follows it when its place changes */
    unsigned timer;       /* in the instance */
    fsmrt_time longest;   /* that its duration can be */
} fsmrt_reflected_timer;

/* Work that needs room for one instance or one event, which only generated code can declare. */
typedef void (*fsmrt_scratch_job)(void *scratch, void *context);

typedef struct fsmrt_reflection {
    const fsmrt_reflected_state *states;
    const unsigned *starts; /* where states start, with each history replaced by its default */
    const fsmrt_reflected_event *events;
    const fsmrt_field *fields;
    const unsigned *owners; /* of the machine's own fields, as for an event */
    const fsmrt_reflected_timer *timers;
    const unsigned *stopwatches; /* the state that each one times */
    unsigned field_count;
    unsigned timer_count;
    unsigned stopwatch_count;
    unsigned save_version; /* the oldest that can hold this machine */
    unsigned regions;
    unsigned queue_size; /* of the deferred queue; 0 if there is none */
    size_t id_size;
    size_t event_size;

    /* Offsets in the instance, of those parts that it has. */
    size_t status;
    size_t active;
    size_t left;
    size_t running;
    size_t elapsed;
    size_t memory;
    size_t deferred_count;
    size_t deferred;
    size_t generator; /* only if the machine has `seed` */

    void (*start_timer)(void *instance, unsigned index); /* an after or every in `timers` */
    void (*with_scratch)(fsmrt_scratch_job job, void *context);
    bool (*is_sound)(const void *instance); /* NULL without --checked */
} fsmrt_reflection;

static inline void *fsmrt_part(void *whole, size_t offset)
{
    return &((unsigned char *)whole)[offset];
}

static inline const void *fsmrt_const_part(const void *whole, size_t offset)
{
    return &((const unsigned char *)whole)[offset];
}

static inline bool fsmrt_same_name(const char *a, const char *b)
{
    size_t i = 0U;
    while ((a[i] != '\0') && (a[i] == b[i])) {
        i++;
    }
    return a[i] == b[i];
}

/* Item `index` of an array of unsigned integers of 1, 2 or 4 bytes. */
uint32_t fsmrt_read_item(const void *items, size_t size, unsigned index);
void fsmrt_write_item(void *items, size_t size, unsigned index, uint32_t value);

/* Makes an event with zero, clamped, for each argument. */
void fsmrt_make_event(const fsmrt_machine *machine, void *room, unsigned event);

#ifdef __cplusplus
}
#endif

#endif
