/* Migration: moving running instances from one build of a machine to another, for hot reloading.
 * Part of <fsmrt.h>; both builds need `fsmc --reflect`.
 *
 * All that fsmrt_load_lenient would keep is kept, and so are opaque values. No block or action
 * runs. It fails, and changes nothing, only if the machines differ in name or clock, if either
 * lacks reflection, or if an instance is in the middle of a call. `report` and `error` may be NULL.
 */
#ifndef FSMRT_MIGRATE_H
#define FSMRT_MIGRATE_H

#include "fsmrt_save.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes `room`, which needs no initialising, an instance of `to` that carries on from `instance`,
 * one of `from`. The two may be the same memory if it is large enough for both. */
bool fsmrt_migrate(const fsmrt_machine *from, const void *instance, const fsmrt_machine *to,
                   void *room, fsmrt_report report, void *context, fsmrt_load_error *error);

/* Migrates each member of `from` in its slot, and the messages that wait for it. Handles stay
 * valid, and afterwards the pool refers to nothing in `from`. It also fails during the pool's tick,
 * and with FSMRT_LOAD_NO_ROOM if the new instance or event has outgrown the pool's memory. */
bool fsmrt_pool_migrate(fsmrt_pool *pool, const fsmrt_machine *from, const fsmrt_machine *to,
                        fsmrt_report report, void *context, fsmrt_load_error *error);

#ifdef __cplusplus
}
#endif

#endif
