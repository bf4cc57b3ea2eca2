/* The fsmc runtime. See fsmrt(3).
 *
 * It is freestanding C99 with no heap, no mutable globals and no recursion. An instance belongs to
 * one thread at a time, and different instances share nothing. */
#ifndef FSMRT_H
#define FSMRT_H

#include "fsmrt_machine.h"

/* The optional parts: a program links only those that it calls. Most pass structs by value, which
 * SDCC refuses even in a declaration. For another such compiler, define FSMRT_CORE_ONLY. A part
 * that is left out here can still be included by its own name. */
#include "fsmrt_record.h"
#if !defined(FSMRT_CORE_ONLY) && !defined(__SDCC)
#include "fsmrt_mail.h"
#include "fsmrt_migrate.h"
#include "fsmrt_pool.h"
#include "fsmrt_reflect.h"
#include "fsmrt_save.h"
#endif

#endif
