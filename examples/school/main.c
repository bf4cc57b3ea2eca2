/* A million fish as one crowd, and a shark that hunts among them for a while. Compile school.c with
 * -O2 -march=native to let it use the processor's vector instructions. */
#include "school.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DEFAULT_FISH = 1000000, TICK_MS = 20, TICKS_A_SECOND = 1000 / TICK_MS, SECONDS = 12 };
enum { SHARK_ARRIVES = 4, SHARK_LEAVES = 7, SHARK_DEPTH = 20 };

static const school_state shown[] = {SCHOOL_STATE_CRUISING, SCHOOL_STATE_RISING,
                                     SCHOOL_STATE_FEEDING, SCHOOL_STATE_SINKING,
                                     SCHOOL_STATE_DIVING};
enum { SHOWN = sizeof shown / sizeof shown[0] };

/* Fields are plain arrays, so the host reads and writes them in loops of its own. */
static void scatter(school_crowd *fish, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fish->depth[i] = (float)(i * 7 % 600) / 10;
        fish->hunger[i] = (float)(i * 13 % 701) / 10;
    }
}

static void sense_shark(school_crowd *fish, size_t count, bool hunting)
{
    for (size_t i = 0; i < count; i++) {
        fish->shark_distance[i] = hunting ? fabsf(fish->depth[i] - SHARK_DEPTH) : 1000;
    }
}

static void print_census(const school_crowd *fish, size_t count)
{
    size_t in_state[SCHOOL_STATES] = {0};
    for (size_t i = 0; i < count; i++) {
        school one;
        school_crowd_get(fish, i, &one);
        in_state[school_current(&one)]++;
    }
    for (size_t i = 0; i < SHOWN; i++) {
        printf("%10zu", in_state[shown[i]]);
    }
}

/* Returns the processor time that the crowd itself took, in seconds. */
static double swim(school_crowd *fish, size_t count)
{
    clock_t spent = 0;
    for (int second = 0; second < SECONDS; second++) {
        const bool hunting = second >= SHARK_ARRIVES && second < SHARK_LEAVES;
        for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
            sense_shark(fish, count, hunting);
            const clock_t before = clock();
            school_crowd_tick(fish, 0, count, TICK_MS);
            spent += clock() - before;
        }
        printf("%4d s", second + 1);
        print_census(fish, count);
        puts(hunting ? "   shark!" : "");
    }
    return (double)spent / CLOCKS_PER_SEC;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const size_t count = argc > 1 ? strtoul(argv[1], &end, 10) : DEFAULT_FISH;
    if (argc > 2 || count == 0 || (end && *end)) {
        fprintf(stderr, "usage: school [FISH]\n");
        return 2;
    }
    void *memory = malloc(school_crowd_bytes(count));
    if (!memory) {
        fprintf(stderr, "school: no memory for %zu fish\n", count);
        return 2;
    }
    school_crowd fish;
    school_crowd_init(&fish, memory, count);
    scatter(&fish, count);
    school_crowd_start(&fish, 0, count);

    printf("%6s", "");
    for (size_t i = 0; i < SHOWN; i++) {
        printf("%10s", school_state_name(shown[i]));
    }
    putchar('\n');
    const double seconds = swim(&fish, count);
    printf("%zu fish in %zu bytes: %.0f million fish ticked a second\n", count,
           school_crowd_bytes(count), (double)count * SECONDS * TICKS_A_SECOND / seconds / 1e6);
    free(memory);
    return 0;
}
