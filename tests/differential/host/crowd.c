/* A crowd must do what its members would do one by one: give the same results, call the same
 * actions in the same order, and leave the members outside a range alone. */
#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */
#include "host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ROUNDS = 30,
    MAX_RUNAWAYS = 20, /* each is slow, and they come in droves */
    BUSY_TIME = 30,    /* how far a tick may go past the first timer, which may repeat every unit */
    SEND_EVERY = 23,   /* one action in so many sends an event to its own instance */
};

/* The crowd and the single instances each have one. */
typedef struct Side {
    const struct Race *race;
    uint64_t calls; /* a hash of every action so far, its arguments, and the fields that it saw */
    uint64_t call_count;
} Side;

typedef struct Race {
    const Script *deck;
    const Subject *subject;
    const CrowdCalls *calls;
    size_t count;
    void *crowd;
    unsigned char *singles;
    void *member; /* room for one that is taken out of the crowd */
    Side crowd_side, single_side;
    uint64_t dice;
    unsigned round, runaways;
} Race;

static uint64_t mix(uint64_t hash, uint64_t value)
{
    const uint64_t product = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return product ^ (product >> 29U);
}

/* IEEE 754 leaves a NaN's bits open. */
static uint64_t bits_of(double value)
{
    uint64_t bits = UINT64_MAX;
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    return bits;
}

static uint64_t mix_values(uint64_t hash, const double *values, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        hash = mix(hash, bits_of(values[i]));
    }
    return hash;
}

static uint64_t mix_fields(uint64_t hash, const Subject *subject, const void *self)
{
    double values[MAX_FIELDS];
    subject->read(self, values);
    return mix_values(hash, values, subject->field_count);
}

static size_t roll(Race *race, size_t sides)
{
    race->dice = mix(race->dice, 0);
    return (size_t)(race->dice % sides);
}

/* One of the deck's commands with this verb, and this subject unless it is negative; or NULL. */
static const Command *draw(const Script *deck, Verb verb, long subject, uint64_t luck)
{
    const Command *drawn = NULL;
    uint64_t seen = 0;
    for (size_t i = 0; i < deck->length; i++) {
        const Command *command = &deck->commands[i];
        if (command->verb == verb && (subject < 0 || command->subject == subject)) {
            drawn = mix(luck, i) % ++seen == 0 ? command : drawn;
        }
    }
    return drawn;
}

static void on_action(void *job, void *self, unsigned action, unsigned count,
                      const double *arguments)
{
    Side *side = job;
    const Subject *subject = side->race->subject;
    side->calls = mix_fields(mix_values(mix(side->calls, action), arguments, count), subject, self);
    if (++side->call_count % SEND_EVERY == 0) {
        const Command *send = draw(side->race->deck, SEND, -1, side->calls);
        if (send != NULL) {
            side->calls =
                mix(side->calls, (uint64_t)subject->send(self, send->subject, send->values, false));
        }
    }
}

static double on_query(void *job, const void *self, unsigned query)
{
    const Race *race = ((const Side *)job)->race;
    return draw(race->deck, ANSWER, query, mix_fields(race->round, race->subject, self))->values[0];
}

static void on_trace(void *job, fsmrt_trace what, unsigned id)
{
    Side *side = job;
    side->calls = mix(mix(side->calls, what), id);
}

static void listen_to(Side *side)
{
    host_listen(&(Listener){side, on_action, on_query, on_trace});
}

static void *single(const Race *race, size_t index)
{
    return race->singles + (index * race->subject->size);
}

static bool differs(const Race *race, const char *what, size_t index, double alone, double in_crowd)
{
    const bool different = bits_of(alone) != bits_of(in_crowd);
    if (different) {
        printf("round %u of a crowd of %zu, member %zu: %s is %.17g alone but %.17g in the crowd\n",
               race->round, race->count, index, what, alone, in_crowd);
    }
    return different;
}

static bool member_agrees(const Race *race, size_t index)
{
    const Subject *subject = race->subject;
    const void *alone = single(race, index);
    race->calls->get(race->crowd, index, race->member);
    double values[2][MAX_FIELDS];
    subject->read(alone, values[0]);
    subject->read(race->member, values[1]);
    bool same =
        !differs(race, "current", index, subject->current(alone), subject->current(race->member)) &&
        !differs(race, "next_tick", index, subject->next_tick(alone),
                 subject->next_tick(race->member)) &&
        !differs(race, "finished", index, subject->finished(alone),
                 subject->finished(race->member));
    for (unsigned state = 0; same && state < subject->state_count; state++) {
        same = !differs(race, subject->state_name(state), index, subject->in(alone, state),
                        subject->in(race->member, state));
    }
    for (unsigned field = 0; same && field < subject->field_count; field++) {
        same = !differs(race, "a field", index, values[0][field], values[1][field]);
    }
    return same;
}

static bool call_agrees(Race *race, size_t index, fsmrt_result alone, fsmrt_result in_crowd)
{
    race->runaways += alone == FSMRT_RUNAWAY;
    return !differs(race, "the hash of calls", index, (uint32_t)race->single_side.calls,
                    (uint32_t)race->crowd_side.calls) &&
           !differs(race, "the result", index, alone, in_crowd);
}

/* Starts or ticks a range. */
static bool sweep(Race *race, Verb verb, size_t first, size_t count, fsmrt_time elapsed)
{
    const Subject *subject = race->subject;
    fsmrt_result alone = FSMRT_IGNORED;
    listen_to(&race->single_side);
    for (size_t i = first; i < first + count; i++) {
        void *self = single(race, i);
        const fsmrt_result own =
            verb == START ? subject->start(self) : subject->tick(self, elapsed);
        race->runaways += own == FSMRT_RUNAWAY;
        alone = host_gravest(alone, own);
    }
    listen_to(&race->crowd_side);
    const fsmrt_result in_crowd = verb == START
                                      ? race->calls->start(race->crowd, first, count)
                                      : race->calls->tick(race->crowd, first, count, elapsed);
    for (size_t i = 0; i < race->count; i++) {
        if (!member_agrees(race, i)) {
            return false;
        }
    }
    return call_agrees(race, first, alone, in_crowd);
}

static fsmrt_result apply(const Subject *subject, void *self, const Command *command)
{
    if (command->verb == SEND) {
        return subject->send(self, command->subject, command->values, true);
    }
    if (command->verb == START || command->verb == STOP) {
        return command->verb == START ? subject->start(self) : subject->stop(self);
    }
    if (command->verb == SET) {
        subject->write(self, command->subject, command->values[0]);
    } else if (command->verb == SEED && subject->seed != NULL) {
        subject->seed(self, (uint32_t)command->values[0]);
    }
    return FSMRT_IGNORED;
}

/* What the crowd has no function for is done to a copy of the member. */
static bool deal(Race *race, size_t index, const Command *command)
{
    listen_to(&race->single_side);
    const fsmrt_result alone = apply(race->subject, single(race, index), command);
    fsmrt_result in_crowd = FSMRT_IGNORED;
    listen_to(&race->crowd_side);
    if (command->verb == SEND) {
        in_crowd = race->calls->send(race->crowd, index, command->subject, command->values);
    } else if (command->verb == SET) {
        race->calls->write(race->crowd, index, command->subject, command->values[0]);
    } else {
        race->calls->get(race->crowd, index, race->member);
        in_crowd = apply(race->subject, race->member, command);
        race->calls->set(race->crowd, index, race->member);
    }
    return call_agrees(race, index, alone, in_crowd);
}

/* Keeps a long tick from firing a short timer billions of times. The members must be at rest. */
static fsmrt_time affordable(const Race *race, size_t first, size_t count, fsmrt_time elapsed)
{
    for (size_t i = first; i < first + count; i++) {
        const uint64_t most = (uint64_t)race->subject->next_tick(single(race, i)) + BUSY_TIME;
        elapsed = elapsed < most ? elapsed : (fsmrt_time)most;
    }
    return elapsed;
}

static bool play_round(Race *race)
{
    for (size_t deals = roll(race, race->count + 3); deals > 0; deals--) {
        const Command *command = &race->deck->commands[roll(race, race->deck->length)];
        if (!deal(race, roll(race, race->count), command)) {
            return false;
        }
    }
    const bool is_whole = roll(race, 2) == 0;
    const size_t first = is_whole ? 0 : roll(race, race->count + 1);
    const size_t count = is_whole ? race->count : roll(race, race->count - first + 1);
    if (roll(race, 10) == 0 && !sweep(race, START, first, count, 0)) {
        return false;
    }
    const fsmrt_time elapsed = (fsmrt_time)draw(race->deck, TICK, -1, race->dice)->values[0];
    if (elapsed <= BUSY_TIME) {
        return sweep(race, TICK, first, count, elapsed);
    }
    const unsigned runaways = race->runaways;
    return sweep(race, TICK, first, count, 0) &&
           (race->runaways > runaways ||
            sweep(race, TICK, first, count, affordable(race, first, count, elapsed)));
}

/* Memory that ends just before a page that cannot be touched. It lasts as long as the process. */
static void *allocate_before_a_wall(size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t room = (size / page + 1) * page;
    unsigned char *pages =
        mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + room, page, PROT_NONE) != 0) {
        abort();
    }
    return memset(pages + room - size, GARBAGE, size);
}

bool race_crowd(const Script *script, size_t count)
{
    const Subject *subject = script->subject;
    Race race = {.deck = script,
                 .subject = subject,
                 .calls = subject->crowd,
                 .count = count,
                 .crowd = host_allocate(subject->crowd->size),
                 .singles = host_allocate(count * subject->size),
                 .member = host_allocate(subject->size),
                 .dice = count};
    race.crowd_side.race = race.single_side.race = &race;
    race.calls->init(race.crowd, allocate_before_a_wall(race.calls->bytes(count) + roll(&race, 4)),
                     count);
    for (size_t i = 0; i < count; i++) {
        subject->init(single(&race, i));
        apply(subject, single(&race, i), &(Command){.verb = SEED, .values = {(double)i}});
    }
    bool same = sweep(&race, START, 0, count - (count % 2 == 0), 0);
    while (same && ++race.round <= ROUNDS && race.runaways < MAX_RUNAWAYS) {
        same = play_round(&race);
    }
    free(race.crowd);
    free(race.singles);
    free(race.member);
    return same;
}
