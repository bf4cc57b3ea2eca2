/* What a crowd promises beyond ticking as single instances do, which the differential test covers.
 */
#include "herd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

/* More than one batch of the widest vectors, and no multiple of any. */
enum { MEMBERS = 5003, GUARD_BYTES = 64, GUARD = 0xA5 };

static herd_crowd crowd;
static fsmrt_result reached;
static size_t shouts;

static void check(bool holds, const char *condition, int line)
{
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

void herd_action_reach(herd *self, uint16_t other)
{
    const herd_event poke = herd_make_poke();
    reached = herd_crowd_dispatch(&crowd, other, &poke);
    CHECK(herd_crowd_tick(&crowd, self->id, 1, 0) == FSMRT_INVALID);
}

void herd_action_shout(herd *self)
{
    CHECK(self->id == shouts && self->steps == 3);
    shouts++;
}

bool herd_query_tired(const herd *self)
{
    return self->id % 2 == 0;
}

static herd_state state_of(size_t member)
{
    herd one;
    herd_crowd_get(&crowd, member, &one);
    return herd_current(&one);
}

static fsmrt_result send(size_t member, herd_event event)
{
    return herd_crowd_dispatch(&crowd, member, &event);
}

static void starts_as_single_instances_do(void)
{
    CHECK(herd_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_STOPPED);
    CHECK(herd_crowd_start(&crowd, 0, MEMBERS) == FSMRT_HANDLED);
    CHECK(herd_crowd_start(&crowd, 7, 1) == FSMRT_INVALID);
    for (size_t i = 0; i < MEMBERS; i++) {
        herd one;
        herd_init(&one);
        herd_seed(&one, (uint32_t)i);
        herd_start(&one);
        CHECK(crowd.roll[i] == one.roll);
        crowd.id[i] = (uint16_t)i;
    }
}

static void refuses_what_lies_past_the_end(void)
{
    CHECK(herd_crowd_tick(&crowd, 1, MEMBERS, 1) == FSMRT_INVALID);
    CHECK(herd_crowd_tick(&crowd, 2, SIZE_MAX, 1) == FSMRT_INVALID);
    CHECK(herd_crowd_start(&crowd, MEMBERS + 1, 0) == FSMRT_INVALID);
    CHECK(send(MEMBERS, herd_make_poke()) == FSMRT_INVALID);
    CHECK(herd_crowd_tick(&crowd, MEMBERS, 0, 1) == FSMRT_IGNORED);
    CHECK(crowd.steps[1] == 0);
    CHECK(herd_crowd_bytes(SIZE_MAX / 2) == SIZE_MAX);
}

static void calls_actions_in_order(void)
{
    for (int tick = 0; tick < 4; tick++) {
        CHECK(herd_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_IGNORED);
    }
    CHECK(shouts == MEMBERS);
}

static void keeps_values_that_outgrow_a_lane(void)
{
    crowd.steps[40] = INT32_MAX;
    crowd.steps[41] = UINT32_MAX;
    herd_crowd_tick(&crowd, 33, 100, 1);
    CHECK(crowd.steps[40] == (uint32_t)INT32_MAX + 1 && crowd.steps[41] == UINT32_MAX);
    CHECK(crowd.steps[32] == 4 && crowd.steps[33] == 5);
    CHECK(crowd.steps[132] == 5 && crowd.steps[133] == 4);
}

static void lets_an_action_reach_other_members(void)
{
    CHECK(send(1, herd_make_call(2)) == FSMRT_HANDLED);
    CHECK(reached == FSMRT_HANDLED && state_of(2) == HERD_STATE_RESTING);
    CHECK(send(1, herd_make_call(1)) == FSMRT_HANDLED);
    CHECK(reached == FSMRT_QUEUED && state_of(1) == HERD_STATE_RESTING);
}

static void copies_deferred_events(void)
{
    herd one;
    CHECK(send(3, herd_make_wake()) == FSMRT_DEFERRED);
    herd_crowd_get(&crowd, 3, &one);
    herd_crowd_set(&crowd, 4, &one);
    CHECK(send(4, herd_make_poke()) == FSMRT_HANDLED && state_of(4) == HERD_STATE_WALKING);
}

static void reports_the_gravest_result(void)
{
    send(100, herd_make_think());
    CHECK(herd_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_HANDLED);
    send(200, herd_make_quit());
    CHECK(herd_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_STOPPED);
    CHECK(crowd.steps[200] == 5 && crowd.steps[201] == 6);
}

int main(void)
{
    const size_t bytes = herd_crowd_bytes(MEMBERS);
    unsigned char *memory = malloc(bytes + GUARD_BYTES + GUARD_BYTES);
    CHECK(memory != NULL);
    for (size_t offset = 0; offset < GUARD_BYTES; offset += 21) {
        memset(memory, GUARD, bytes + GUARD_BYTES + GUARD_BYTES);
        herd_crowd_init(&crowd, memory + offset, MEMBERS);
        shouts = 0;
        starts_as_single_instances_do();
        refuses_what_lies_past_the_end();
        calls_actions_in_order();
        keeps_values_that_outgrow_a_lane();
        lets_an_action_reach_other_members();
        copies_deferred_events();
        reports_the_gravest_result();
        for (size_t i = 0; i < GUARD_BYTES; i++) {
            CHECK(memory[offset + bytes + i] == GUARD && (i >= offset || memory[i] == GUARD));
        }
    }
    free(memory);
    return EXIT_SUCCESS;
}
