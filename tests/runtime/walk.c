/* For random_test.py: walks each of `machines` at random, beside a twin that is saved and loaded
 * before every step. The two must stay alike. Each save is also forged, with a checksum to match:
 * that must either be refused, or give an instance that is legal and runs. */
#include "moves.h"

enum { STEPS = 60, FORGERIES = 12 };

/* Changes a byte, or splices in the end of an earlier save, which gives records that are each well
 * formed but contradict one another. */
static void forge(Save *copy, const Save *now, const Save *earlier, uint32_t *dice)
{
    const size_t head = 2 * (size_t)FSMRT_SAVE_WORD;
    const size_t cut = head + below(dice, now->size - head - FSMRT_SAVE_WORD);
    size_t from = head + below(dice, earlier->size - head - FSMRT_SAVE_WORD);
    memcpy(copy->bytes, now->bytes, now->size);
    copy->size = now->size;
    if (below(dice, 2) == 0) {
        copy->bytes[cut] = (uint8_t)(copy->bytes[cut] + below(dice, 5) - 2);
    } else {
        while (from < earlier->size - FSMRT_SAVE_WORD && earlier->bytes[from] != now->bytes[cut]) {
            from++;
        }
        copy->size = cut + earlier->size - from;
        memmove(copy->bytes + cut, earlier->bytes + from, earlier->size - from);
    }
    for (unsigned i = 0; i < FSMRT_SAVE_WORD; i++) {
        copy->bytes[FSMRT_SAVE_WORD + i] = (uint8_t)(copy->size >> (8 * i));
    }
    const uint32_t checksum = fsmrt_checksum(copy->bytes, copy->size - FSMRT_SAVE_WORD);
    for (unsigned i = 0; i < FSMRT_SAVE_WORD; i++) {
        copy->bytes[copy->size - FSMRT_SAVE_WORD + i] = (uint8_t)(checksum >> (8 * i));
    }
}

/* Returns whether it loaded. */
static bool try_forgery(const fsmrt_machine *machine, const void *original, const Save *forgery,
                        bool is_lenient)
{
    void *victim = memcpy(malloc(machine->instance_size), original, machine->instance_size);
    const bool loads =
        is_lenient
            ? fsmrt_load_lenient(machine, victim, forgery->bytes, forgery->size, NULL, NULL, NULL)
            : fsmrt_load(machine, victim, forgery->bytes, forgery->size, NULL);
    require(loads || memcmp(victim, original, machine->instance_size) == 0, machine,
            "a refused save changed the instance");
    for (uint32_t i = 0; loads && i < 4; i++) {
        require(is_legal(machine, victim), machine, "a forged save gave an illegal configuration");
        step(machine, victim, (uint32_t)forgery->size + i);
    }
    free(victim);
    return loads;
}

static bool have_same_states(const fsmrt_machine *machine, const void *a, const void *b)
{
    for (unsigned state = 0; state < machine->states; state++) {
        if (fsmrt_in(machine, a, state) != fsmrt_in(machine, b, state)) {
            return false;
        }
    }
    return fsmrt_next_tick(machine, a) == fsmrt_next_tick(machine, b);
}

/* Returns how many forgeries loaded. */
static unsigned walk(const fsmrt_machine *machine, Save saves[3])
{
    void *original = calloc(1, machine->instance_size);
    void *twin = calloc(1, machine->instance_size);
    uint32_t dice = machine->states;
    unsigned loaded = 0;
    fsmrt_init(machine, original);
    fsmrt_init(machine, twin);
    save(machine, twin, &saves[0]);
    for (unsigned i = 0; i < STEPS; i++) {
        const Save *before = &saves[i % 2];
        Save *after = &saves[1 - i % 2];
        const uint32_t move = fsmrt_random_bits(&dice);
        fsmrt_init(machine, twin);
        require(fsmrt_load(machine, twin, before->bytes, before->size, NULL), machine,
                "cannot load");
        require(step(machine, original, move) == step(machine, twin, move), machine,
                "results differ");
        require(have_same_states(machine, original, twin), machine, "states or timers differ");
        save(machine, twin, after);
        save(machine, original, &saves[2]);
        require(are_same(after, &saves[2]), machine, "saves differ");
        for (unsigned j = 0; j < FORGERIES; j++) {
            forge(&saves[2], after, before, &dice);
            loaded += try_forgery(machine, original, &saves[2], j % 3 == 0);
        }
    }
    free(original);
    free(twin);
    return loaded;
}

int main(void)
{
    static Save saves[3];
    unsigned loaded = 0;
    unsigned count = 0;
    for (; machines[count]; count++) {
        loaded += walk(machines[count], saves);
    }
    printf("%u machines; %u of %u forged saves loaded\n", count, loaded, count * STEPS * FORGERIES);
    return loaded == 0;
}
