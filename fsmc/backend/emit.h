/* A machine as C text. */
#ifndef FSMC_BACKEND_EMIT_H
#define FSMC_BACKEND_EMIT_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "tables/tables.h"

typedef struct EmitOptions {
    const char *stem; /* the files are STEM.h and STEM.c */
    bool fast;        /* -O2 */
    bool reflect;
    bool crowd;
} EmitOptions;

/* Reports each name that would break the C under any option; returns false if there was one. */
bool emit_check_names(Diagnostics *diagnostics, const Machine *machine);

/* Whether `#include "STEM.h"` can be written. */
bool emit_stem_is_includable(const char *stem);

/* For a machine whose names have been checked. */
void emit_c(Arena *arena, const Tables *tables, const EmitOptions *options, Buffer *header,
            Buffer *source);

/* sizeof an instance where each type is aligned to its size. The size of an opaque type is not
 * known here: it counts as one of this computer's pointers, and *exact becomes false. */
size_t emit_instance_bytes(Arena *arena, const Tables *tables, bool *exact);

#endif
