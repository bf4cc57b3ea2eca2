/* For migration_test.py: `machines` are runs of VERSIONS builds, each an edit of the one before.
 * An instance walks at random, and at each step migrates to the other builds and to a stranger. */
#include "moves.h"

enum { VERSIONS = 3, STEPS = 40, STEPS_AFTER = 4, MOST_DROPS = 1024, PATH_SIZE = 128 };

typedef struct Drops {
    unsigned count;
    fsmrt_drop items[MOST_DROPS];
} Drops;

static unsigned long tallies[FSMRT_DROP_EVENT + 1];

static void note_drop(void *context, const fsmrt_drop *drop)
{
    Drops *drops = context;
    if (drops->count == MOST_DROPS) {
        abort();
    }
    drops->items[drops->count++] = *drop;
    tallies[drop->kind]++;
}

static const fsmrt_drop *find_drop(const Drops *drops, fsmrt_drop_kind kind, const char *name)
{
    for (unsigned i = 0; i < drops->count; i++) {
        if (drops->items[i].kind == kind && strcmp(drops->items[i].name, name) == 0) {
            return &drops->items[i];
        }
    }
    return NULL;
}

/* States are numbered as in the tables. */
static void spell_path(const fsmrt_machine *machine, unsigned state, char *path)
{
    const fsmrt_reflected_state *row = &machine->reflection->states[state];
    path[0] = '\0';
    if (row->parent != 0) {
        spell_path(machine, row->parent, path);
    }
    const size_t length = strlen(path);
    snprintf(path + length, PATH_SIZE - length, "%s%s", length ? "." : "", row->name);
}

static bool has_active_namesake(const fsmrt_machine *machine, const void *instance,
                                const char *name)
{
    for (unsigned state = 1; state <= machine->states; state++) {
        if (strcmp(machine->reflection->states[state].name, name) == 0 &&
            fsmrt_in(machine, instance, state - 1)) {
            return true;
        }
    }
    return false;
}

static bool has_path(const fsmrt_machine *machine, const char *wanted)
{
    for (unsigned state = 1; state <= machine->states; state++) {
        char path[PATH_SIZE];
        spell_path(machine, state, path);
        if (strcmp(path, wanted) == 0 && !fsmrt_is_history(&machine->reflection->states[state])) {
            return true;
        }
    }
    return false;
}

/* Each active leaf is still active, or else is reported with an ancestor that is. The first has no
 * other to conflict with, so it stays if it exists. */
static void check_states(const fsmrt_machine *from, const void *old, const fsmrt_machine *to,
                         const void *young, const Drops *drops)
{
    for (unsigned state = 1; state <= from->states; state++) {
        const fsmrt_reflected_state *row = &from->reflection->states[state];
        if (row->last != state || !fsmrt_in(from, old, state - 1)) {
            continue;
        }
        char path[PATH_SIZE];
        spell_path(from, state, path);
        const fsmrt_drop *drop = find_drop(drops, FSMRT_DROP_STATE, path);
        if (drop) {
            require(drop->ancestor == FSMRT_NONE || fsmrt_in(to, young, drop->ancestor), to,
                    "the ancestor is not active");
            require(fsmrt_current(from, old) != state - 1 || !has_path(to, path), to,
                    "a state that survives was dropped");
        } else {
            require(has_active_namesake(to, young, row->name), to, "a state was lost in silence");
        }
    }
}

static void check_fields(const fsmrt_machine *from, const void *old, const fsmrt_machine *to,
                         const void *young, const Drops *drops)
{
    const fsmrt_field *field;
    for (unsigned i = 0; (field = fsmrt_field_at(from, i)); i++) {
        if (strchr(field->name, '.') || find_drop(drops, FSMRT_DROP_VALUE, field->name)) {
            continue;
        }
        const fsmrt_field *heir = fsmrt_find_field(to, field->name);
        require(heir != NULL, to, "a field was lost in silence");
        const fsmrt_value a = fsmrt_get(field, old);
        const fsmrt_value b = fsmrt_get(heir, young);
        require(field->members ? strcmp(field->members[a.integer], heir->members[b.integer]) == 0
                               : a.integer == b.integer && !(a.real < b.real || a.real > b.real),
                to, "a field changed in silence");
    }
}

/* A build can be linked with another only under its own name, and a stranger has its own clock. */
static void migrate(const fsmrt_machine *from, const void *old, const fsmrt_machine *build,
                    uint32_t dice)
{
    static Drops drops;
    static Save saves[2];
    fsmrt_machine to = *build;
    to.name = from->name;
    to.clock_us = from->clock_us;
    void *young = memset(malloc(to.instance_size), 0xA5, to.instance_size);
    drops.count = 0;
    require(fsmrt_migrate(from, old, &to, young, note_drop, &drops, NULL), build, "refused");
    require(is_legal(&to, young), build, "the states are not legal");
    require(is_started(&to, young) == is_started(from, old), build, "it started or stopped");
    check_states(from, old, build, young, &drops);
    check_fields(from, old, build, young, &drops);

    save(from, old, &saves[0]);
    save(&to, young, &saves[1]);
    require(build != from || (drops.count == 0 && are_same(&saves[0], &saves[1])), build,
            "migrating to the same build changed something");
    require(fsmrt_load(&to, young, saves[1].bytes, saves[1].size, NULL), build,
            "the result makes no good save");
    for (unsigned i = 0; i < STEPS_AFTER; i++) {
        step(&to, young, dice + i);
        require(is_legal(&to, young), build, "the states became illegal");
    }
    require(fsmrt_load_lenient(&to, young, saves[0].bytes, saves[0].size, NULL, NULL, NULL) &&
                is_legal(&to, young),
            build, "a lenient load failed");
    free(young);
}

int main(void)
{
    unsigned count = 0;
    while (machines[count]) {
        count++;
    }
    for (unsigned i = 0; i < count; i++) {
        const fsmrt_machine *from = machines[i];
        void *old = malloc(from->instance_size);
        uint32_t dice = i;
        fsmrt_init(from, old);
        for (unsigned j = 0; j < STEPS; j++) {
            for (unsigned version = 0; version < VERSIONS; version++) {
                migrate(from, old, machines[i - i % VERSIONS + version], dice);
            }
            migrate(from, old, machines[below(&dice, count)], dice);
            step(from, old, fsmrt_random_bits(&dice));
        }
        free(old);
    }
    printf(
        "%u migrations dropped %lu states, %lu memories, %lu values, %lu timers and %lu events\n",
        count * STEPS * (VERSIONS + 1), tallies[FSMRT_DROP_STATE], tallies[FSMRT_DROP_HISTORY],
        tallies[FSMRT_DROP_VALUE], tallies[FSMRT_DROP_TIMER], tallies[FSMRT_DROP_EVENT]);
    return tallies[FSMRT_DROP_STATE] == 0;
}
