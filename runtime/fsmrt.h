/* The fsmc runtime. See fsmrt(3).
 *
 * It is freestanding C99 with no heap, no mutable globals and no recursion. An instance belongs to
 * one thread at a time, and different instances share nothing. */
#ifndef FSMRT_H
#define FSMRT_H

#include "fsmrt_machine.h"

/* The optional parts: a program links only those that it calls. */
#include "fsmrt_mail.h"
#include "fsmrt_migrate.h"
#include "fsmrt_pool.h"
#include "fsmrt_record.h"
#include "fsmrt_reflect.h"
#include "fsmrt_save.h"

#endif
