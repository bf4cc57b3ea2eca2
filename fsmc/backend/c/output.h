/* What a caller may ask of the C, and learn about it, without writing any. */
#ifndef FSMC_BACKEND_C_OUTPUT_H
#define FSMC_BACKEND_C_OUTPUT_H

#include "backend/fused/design.h"
#include "base/diagnostics.h"

typedef struct EmitOptions {
    const char *stem; /* the files are STEM.h and STEM.c */
    bool fast;        /* -O2 */
    bool reflect;
    bool record;
    bool crowd;
    bool checked;
    Preference form; /* at -Os */
    EventList feeds; /* each has one parameter, which is an integer */
} EmitOptions;

static inline bool wants_speed(const EmitOptions *options)
{
    return options->fast || options->crowd;
}

/* Reports each name that would break the C under any option; returns false if there was one. */
bool emit_check_names(Diagnostics *diagnostics, const Machine *machine);

/* Why --feed cannot take this event, or NULL if it can. */
const char *emit_feed_obstacle(Arena *arena, const Machine *machine, const Event *event);

/* Why the machine cannot have --record, or NULL if it can. */
const char *emit_record_obstacle(Arena *arena, const Machine *machine);

/* Whether `#include "STEM.h"` can be written. */
bool emit_stem_is_includable(const char *stem);

/* sizeof an instance where each type is aligned to its size. The size of an opaque type is not
 * known here: it counts as one of this computer's pointers, and *exact becomes false. */
size_t emit_instance_bytes(Arena *arena, const Tables *tables, bool *exact);

#endif
