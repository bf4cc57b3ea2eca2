/* Fits a kind's C to a rebuilt machine. */
#include "host/revision.h"

#include "world/agent.h"
#include "world/support.h"

#include <fsmrt_math.h>
#include <stdlib.h>
#include <string.h>

/* A field that both builds have. */
typedef struct Pair {
    const fsmrt_field *original, *revised;
} Pair;

typedef struct Revision {
    Kind kind; /* first, so that an agent's kind leads to the rest */
    const Kind *original;
    Mood *moods;
    Pair *pairs;
    size_t pair_count;
    char *stand_in;
    char *before; /* the stand-in as `sense` found it */
} Revision;

static void copy_member(const fsmrt_field *from, fsmrt_value value, const fsmrt_field *to,
                        char *target)
{
    for (int64_t member = 0; member <= to->high.integer; member++) {
        if (strcmp(to->members[member], from->members[value.integer]) == 0) {
            fsmrt_set(to, target, (fsmrt_value){.integer = member});
        }
    }
}

/* The bytes are copied where they can be, since fsmrt_get would clamp to a range that is outdated.
 */
static void copy_field(const fsmrt_field *from, const char *source, const fsmrt_field *to,
                       char *target)
{
    const fsmrt_value value = fsmrt_get(from, source);
    if (from->members && to->members) {
        copy_member(from, value, to, target);
    } else if (from->type == to->type && from->size == to->size) {
        memcpy(target + to->offset, source + from->offset, to->size);
    } else if (from->type == FSMRT_TYPE_FLOAT) {
        fsmrt_set(to, target, (fsmrt_value){.integer = fsmrt_round(value.real)});
    } else {
        fsmrt_set(to, target, (fsmrt_value){value.integer, (float)value.integer});
    }
}

static void sense_through_stand_in(Agent *agent)
{
    const Revision *revision = (const Revision *)agent->kind;
    char *mind = agent->mind;
    for (size_t i = 0; i < revision->pair_count; i++) {
        const Pair *pair = &revision->pairs[i];
        copy_field(pair->revised, mind, pair->original, revision->stand_in);
    }
    memcpy(revision->before, revision->stand_in, fsmrt_instance_size(revision->original->machine));

    agent->kind = revision->original;
    agent->mind = revision->stand_in;
    revision->original->sense(agent);
    agent->kind = &revision->kind;
    agent->mind = mind;

    /* A field that it left alone may hold more than the stand-in could. */
    for (size_t i = 0; i < revision->pair_count; i++) {
        const Pair *pair = &revision->pairs[i];
        const size_t offset = pair->original->offset;
        if (memcmp(revision->before + offset, revision->stand_in + offset, pair->original->size) !=
            0) {
            copy_field(pair->original, revision->stand_in, pair->revised, mind);
        }
    }
}

static void pair_fields(Revision *revision)
{
    const fsmrt_field *field;
    for (unsigned i = 0; (field = fsmrt_field_at(revision->original->machine, i)); i++) {
        const fsmrt_field *heir = fsmrt_find_field(revision->kind.machine, field->name);
        if (heir) {
            revision->pairs = grow(revision->pairs, revision->pair_count, sizeof(Pair));
            revision->pairs[revision->pair_count++] = (Pair){field, heir};
        }
    }
}

Kind *revision_make(const Kind *original, const fsmrt_machine *machine)
{
    Revision *revision = allocate(1, sizeof *revision);
    const size_t size = fsmrt_instance_size(original->machine);
    *revision = (Revision){.kind = *original,
                           .original = original,
                           .moods = allocate(original->mood_count, sizeof(Mood)),
                           .stand_in = allocate(1, size),
                           .before = allocate(1, size)};
    revision->kind.machine = machine;
    revision->kind.sense = original->sense ? sense_through_stand_in : NULL;
    revision->kind.moods = revision->moods;
    for (size_t i = 0; i < original->mood_count; i++) {
        const char *name = fsmrt_state_name(original->machine, original->moods[i].state);
        revision->moods[i] = original->moods[i];
        revision->moods[i].state = fsmrt_find_state(machine, name); /* FSMRT_NONE is never active */
    }
    fsmrt_init(original->machine, revision->stand_in);
    pair_fields(revision);
    return &revision->kind;
}

void revision_free(Kind *revision)
{
    Revision *whole = (Revision *)revision;
    free(whole->moods);
    free(whole->pairs);
    free(whole->stand_in);
    free(whole->before);
    free(whole);
}
