/* Reflection: a machine's states, events and fields by name. Part of <fsmrt.h>.
 *
 * States and events can be found in any machine. The rest needs `fsmc --reflect`: without it, a
 * machine seems to have no fields, parameters or nesting. */
#ifndef FSMRT_REFLECT_H
#define FSMRT_REFLECT_H

#include "fsmrt_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No state, or no event. */
#define FSMRT_NONE (~0U)

typedef enum fsmrt_type {
    FSMRT_TYPE_BOOL,
    FSMRT_TYPE_SIGNED,
    FSMRT_TYPE_UNSIGNED,
    FSMRT_TYPE_FLOAT,
    FSMRT_TYPE_TIME,
    FSMRT_TYPE_ENUM,
    FSMRT_TYPE_OPAQUE
} fsmrt_type;

/* `real` for an f32 and `integer` for the rest: a bool is 0 or 1, a time its count of units, and an
 * enum its member's place in `members`, whatever the member's value. An opaque value has no such
 * form. */
typedef struct fsmrt_value {
    int64_t integer;
    float real;
} fsmrt_value;

/* A var, an input, or a parameter of an event. */
typedef struct fsmrt_field {
    const char *name; /* "credit", or "Left.count" in a submachine's use */
    fsmrt_type type;
    bool is_input;
    bool is_bounded; /* by `low` and `high`; false only for an opaque value and a plain f32 */
    size_t offset;   /* in the instance, or in the event */
    size_t size;
    fsmrt_value low;
    fsmrt_value high;
    const char *const *members; /* an enum's names, up to high.integer; otherwise NULL */
    const int32_t *values;      /* what is stored for each, if the enum gives any; otherwise NULL */
} fsmrt_field;

/* By the name that fsmrt_state_name or fsmrt_event_name gives; otherwise FSMRT_NONE. */
unsigned fsmrt_find_state(const fsmrt_machine *machine, const char *name);
unsigned fsmrt_find_event(const fsmrt_machine *machine, const char *name);
/* FSMRT_NONE for a state directly in the machine. */
unsigned fsmrt_state_parent(const fsmrt_machine *machine, unsigned state);

/* In source order from 0. NULL beyond the last, or for an unknown name. */
const fsmrt_field *fsmrt_field_at(const fsmrt_machine *machine, unsigned index);
const fsmrt_field *fsmrt_find_field(const fsmrt_machine *machine, const char *name);
const fsmrt_field *fsmrt_parameter_at(const fsmrt_machine *machine, unsigned event, unsigned index);

/* Both clamp to the field's bounds. In an enum that gives values, a number that is no member's
 * reads as the first member. An opaque field reads as zero and is not written: reach it by its
 * offset. */
fsmrt_value fsmrt_get(const fsmrt_field *field, const void *instance);
void fsmrt_set(const fsmrt_field *field, void *instance, fsmrt_value value);

/* Sends an event with its first `count` arguments, and zero for the rest. FSMRT_INVALID if it has
 * fewer parameters, or is private. */
fsmrt_result fsmrt_send_with(const fsmrt_machine *machine, void *instance, unsigned event,
                             const fsmrt_value *arguments, unsigned count);
/* Builds that event in `room`, which is fsmrt_event_size() bytes, to dispatch or post later. False
 * if there is no such event, or it has fewer parameters. */
bool fsmrt_make_with(const fsmrt_machine *machine, void *room, unsigned event,
                     const fsmrt_value *arguments, unsigned count);
/* The number of a NAME_event, or FSMRT_NONE. */
unsigned fsmrt_event_id(const fsmrt_machine *machine, const void *event);

#ifdef __cplusplus
}
#endif

#endif
