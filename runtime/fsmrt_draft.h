/* A draft: an instance that is being built from records, on the stack. Private.
 *
 * A strict draft fails at a record that the machine has no place for, unless that is a mere value
 * or timer. A lenient one drops and reports it, and goes on. */
#ifndef FSMRT_DRAFT_H
#define FSMRT_DRAFT_H

#include "fsmrt_contents.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fsmrt_draft fsmrt_draft;

/* Hands fsmrt_take_record all the records. It may first put what they lack in the draft's `room`.
 */
typedef void (*fsmrt_fill)(fsmrt_draft *draft, void *source);

struct fsmrt_draft {
    const fsmrt_machine *machine;
    fsmrt_load_error error; /* the first, after which no record is taken */

    bool is_lenient;
    fsmrt_report report; /* or NULL */
    void *report_context;
    fsmrt_handle member;

    fsmrt_fill fill;
    void *source;
    void *instance; /* where it goes when it is complete */
    void *room;
    void *carried;    /* if lenient: an instance with only the states that records made active */
    bool is_started;  /* a record has named an active state, even one that is gone */
    bool is_complete; /* no more states can come */
    void *message;    /* if not NULL, an event is built here and not in the deferred queue */
    void *event;      /* the one whose arguments come next; NULL if it was dropped */
};

void fsmrt_begin_draft(fsmrt_draft *draft, const fsmrt_machine *machine);
/* Keeps only the first failure. */
void fsmrt_refuse(fsmrt_draft *draft, fsmrt_load_reason reason, fsmrt_text name);
void fsmrt_take_record(void *taker, const fsmrt_save_record *record);
/* Fills the draft and, if all is well, copies it over `instance`. */
void fsmrt_build_draft(fsmrt_draft *draft, void *instance, fsmrt_fill fill, void *source);
/* Returns whether all was well, and copies the reason to `error` unless that is NULL. */
bool fsmrt_end_draft(const fsmrt_draft *draft, fsmrt_load_error *error);

static inline bool fsmrt_is_sound(const fsmrt_draft *draft)
{
    return draft->error.reason == FSMRT_LOAD_OK;
}

#ifdef __cplusplus
}
#endif

#endif
