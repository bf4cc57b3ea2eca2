/* Usage: crowd AGENTS SHARE ROUNDS
 * Ticks the same agents as a crowd and with a switch, with a tick so long that SHARE of them change
 * state. Prints a line for each round: the share that did, then each contender's nanoseconds an
 * agent. Fails if they end up different. */
#include "crowd.h"
#include "bench.h"
#include "timing.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MICROSECONDS = 1000000, /* the machine's clock units in a second */
    FULL_SCALE = 100,       /* of each variable */
    SCATTER_TICKS = 24,
    SETTLE_TICKS = 8,
    SAMPLE = 20000, /* agents that the tick's length is found with */
    CALIBRATIONS = 8,
    AGENT_TICKS = 2000000, /* in each contender's turn */
    CACHE_LINE = 64,
};

typedef struct Crowd {
    bench_crowd columns;
    void *memory;
} Crowd;

typedef struct Race {
    size_t count, ticks;
    fsmrt_time elapsed;
    Agent *agents, *spare;
    Crowd whole, split;
    float *columns;
    uint8_t *states;
} Race;

typedef struct Share {
    Race *race;
    size_t first, count;
    double time;
} Share;

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static float seconds(fsmrt_time elapsed)
{
    return (float)elapsed / MICROSECONDS;
}

static float next_level(unsigned short generator[3])
{
    return (float)(erand48(generator) * FULL_SCALE);
}

static void draw_levels(Agent *agents, size_t count, unsigned short seed)
{
    unsigned short generator[3] = {seed};
    for (size_t i = 0; i < count; i++) {
        agents[i].hunger = next_level(generator);
        agents[i].fatigue = next_level(generator);
        agents[i].calm = next_level(generator);
    }
}

static void copy_levels(Crowd *crowd, const Agent *agents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        crowd->columns.hunger[i] = agents[i].hunger;
        crowd->columns.fatigue[i] = agents[i].fatigue;
        crowd->columns.calm[i] = agents[i].calm;
    }
}

static void tick_all(Race *race, fsmrt_time elapsed, size_t ticks)
{
    for (size_t tick = 0; tick < ticks; tick++) {
        tick_agents(race->agents, race->count, seconds(elapsed));
        bench_crowd_tick(&race->whole.columns, 0, race->count, elapsed);
        bench_crowd_tick(&race->split.columns, 0, race->count, elapsed);
    }
}

static void shuffle_levels(Race *race, unsigned short seed)
{
    draw_levels(race->agents, race->count, seed);
    copy_levels(&race->whole, race->agents, race->count);
    copy_levels(&race->split, race->agents, race->count);
}

static Crowd new_crowd(size_t count)
{
    Crowd crowd = {.memory = allocate(1, bench_crowd_bytes(count))};
    bench_crowd_init(&crowd.columns, crowd.memory, count);
    bench_crowd_start(&crowd.columns, 0, count);
    return crowd;
}

/* Long ticks scatter the agents over the states, and new levels put them out of step again. */
static Race new_race(size_t count, fsmrt_time elapsed)
{
    Race race = {count,
                 (AGENT_TICKS + count - 1) / count,
                 elapsed,
                 allocate(count, sizeof(Agent)),
                 allocate(count, sizeof(Agent)),
                 new_crowd(count),
                 new_crowd(count),
                 allocate(3 * count, sizeof(float)),
                 allocate(count, 1)};
    shuffle_levels(&race, 1);
    tick_all(&race, 4 * MICROSECONDS, SCATTER_TICKS);
    shuffle_levels(&race, 2);
    tick_all(&race, elapsed, SETTLE_TICKS);
    for (size_t i = 0; i < count; i++) {
        race.states[i] = race.agents[i].state;
    }
    return race;
}

static void free_race(Race *race)
{
    free(race->agents);
    free(race->spare);
    free(race->whole.memory);
    free(race->split.memory);
    free(race->columns);
    free(race->states);
}

/* The share of agents that the next tick would move. */
static double change_rate(Race *race)
{
    memcpy(race->spare, race->agents, race->count * sizeof(Agent));
    tick_agents(race->spare, race->count, seconds(race->elapsed));
    size_t changes = 0;
    for (size_t i = 0; i < race->count; i++) {
        changes += race->spare[i].state != race->agents[i].state;
    }
    return (double)changes / (double)race->count;
}

static fsmrt_time calibrate(double share)
{
    double elapsed = MICROSECONDS;
    for (int i = 0; i < CALIBRATIONS; i++) {
        Race race = new_race(SAMPLE, (fsmrt_time)elapsed);
        double sum = 0;
        for (int tick = 0; tick < SETTLE_TICKS; tick++) {
            sum += change_rate(&race);
            tick_all(&race, race.elapsed, 1);
        }
        elapsed *= share * SETTLE_TICKS / sum;
        free_race(&race);
    }
    return (fsmrt_time)elapsed;
}

static double time_switch(Race *race)
{
    const double before = thread_time();
    for (size_t tick = 0; tick < race->ticks; tick++) {
        tick_agents(race->agents, race->count, seconds(race->elapsed));
    }
    return thread_time() - before;
}

/* Sorts afresh for each tick, and does not count the sorting. */
static double time_sorted_switch(Race *race)
{
    double time = 0;
    for (size_t tick = 0; tick < race->ticks; tick++) {
        size_t places[BENCH_STATES + 1] = {0};
        for (size_t i = 0; i < race->count; i++) {
            places[race->agents[i].state + 1]++;
        }
        for (size_t state = 1; state < BENCH_STATES; state++) {
            places[state] += places[state - 1];
        }
        for (size_t i = 0; i < race->count; i++) {
            race->spare[places[race->agents[i].state]++] = race->agents[i];
        }
        const double before = thread_time();
        tick_agents(race->spare, race->count, seconds(race->elapsed));
        time += thread_time() - before;
    }
    return time;
}

static double time_plain_pass(Race *race)
{
    float *columns = race->columns;
    const double before = thread_time();
    for (size_t tick = 0; tick < race->ticks; tick++) {
        plain_pass(columns, columns + race->count, columns + 2 * race->count, race->states,
                   race->count);
    }
    return thread_time() - before;
}

static double time_crowd(const Race *race, Crowd *crowd, size_t first, size_t count)
{
    const double before = thread_time();
    for (size_t tick = 0; tick < race->ticks; tick++) {
        bench_crowd_tick(&crowd->columns, first, count, race->elapsed);
    }
    return thread_time() - before;
}

static void *tick_share(void *argument)
{
    Share *share = argument;
    share->time = time_crowd(share->race, &share->race->split, share->first, share->count);
    return NULL;
}

/* Returns the time by the wall, which is fair only with two idle processors. */
static double time_two_threads(Race *race, double *slower_thread)
{
    const size_t half = race->count / 2 / CACHE_LINE * CACHE_LINE;
    Share mine = {race, 0, half, 0};
    Share other = {race, half, race->count - half, 0};
    pthread_t thread; /* NOLINT(cppcoreguidelines-init-variables): it has no portable zero */
    const double before = read_clock(CLOCK_MONOTONIC);
    if (pthread_create(&thread, NULL, tick_share, &other) != 0) {
        abort();
    }
    tick_share(&mine);
    pthread_join(thread, NULL);
    *slower_thread = mine.time > other.time ? mine.time : other.time;
    return read_clock(CLOCK_MONOTONIC) - before;
}

static bool agrees(const Race *race, const Crowd *crowd)
{
    for (size_t i = 0; i < race->count; i++) {
        const Agent *agent = &race->agents[i];
        bench member;
        bench_crowd_get(&crowd->columns, i, &member);
        if (bench_current(&member) != agent->state || member.hunger != agent->hunger ||
            member.fatigue != agent->fatigue || member.calm != agent->calm) {
            printf("agent %zu differs between the crowd and the switch\n", i);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        return EXIT_FAILURE;
    }
    Race race = new_race(strtoul(argv[1], NULL, 0), calibrate(strtod(argv[2], NULL)));
    const double agent_ticks = (double)(race.count * race.ticks);
    for (long round = strtol(argv[3], NULL, 0); round > 0; round--) {
        double slower_thread = 0;
        printf("%f", change_rate(&race));
        printf(" %f", time_switch(&race) / agent_ticks);
        printf(" %f", time_crowd(&race, &race.whole, 0, race.count) / agent_ticks);
        printf(" %f", time_plain_pass(&race) / agent_ticks);
        printf(" %f", time_sorted_switch(&race) / agent_ticks);
        printf(" %f", time_two_threads(&race, &slower_thread) / agent_ticks);
        printf(" %f\n", slower_thread / agent_ticks);
    }
    const bool same = agrees(&race, &race.whole) && agrees(&race, &race.split);
    free_race(&race);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
