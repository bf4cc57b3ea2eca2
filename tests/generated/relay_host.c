/* Calls that actions make on a crowd must do what they do on an array of single instances. */
#include "relay.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

enum { MEMBERS = 40, TALKERS = 4, ROUNDS = 20000, CALLS_A_ROUND = 12 };

static relay_crowd crowd;
static relay singles[MEMBERS];
static bool in_crowd;
static void (*on_action)(relay *self);

static void check(bool holds, const char *condition, int line)
{
    if (!holds) {
        printf("line %d: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

void relay_action_act(relay *self)
{
    if (on_action != NULL) {
        on_action(self);
    }
}

static fsmrt_result send(size_t member, relay_event event)
{
    return in_crowd ? relay_crowd_dispatch(&crowd, member, &event)
                    : relay_dispatch(&singles[member], &event);
}

static relay get(size_t member)
{
    relay one = singles[member];
    if (in_crowd) {
        relay_crowd_get(&crowd, member, &one);
    }
    return one;
}

static void set(size_t member, const relay *one)
{
    if (in_crowd) {
        relay_crowd_set(&crowd, member, one);
    } else {
        singles[member] = *one;
    }
}

static relay_state state_of(size_t member)
{
    const relay one = get(member);
    return relay_current(&one);
}

static void reset(bool as_crowd, size_t first_started)
{
    in_crowd = as_crowd;
    on_action = NULL;
    for (size_t i = 0; i < MEMBERS; i++) {
        relay one;
        relay_init(&one);
        one.id = (uint8_t)i;
        CHECK(i < first_started || relay_start(&one) == FSMRT_HANDLED);
        set(i, &one);
    }
}

static unsigned replies;
static fsmrt_result last_reply;

/* Member 0 pings 1, which pings 2, which replies to 0. */
static void pass_on(relay *self)
{
    if (self->id == 2) {
        on_action = NULL;
        for (unsigned i = 0; i < replies; i++) {
            last_reply = send(0, relay_make_pong());
        }
    } else {
        CHECK(send(self->id + 1U, relay_make_ping()) == FSMRT_HANDLED);
    }
}

static void queues_a_reply_or_reports_it(void)
{
    reset(true, 0);
    on_action = pass_on;
    replies = 1;
    CHECK(send(0, relay_make_ping()) == FSMRT_HANDLED && last_reply == FSMRT_QUEUED);
    CHECK(state_of(0) == RELAY_STATE_IDLE && crowd.heard[0] == 5);

    reset(true, 0);
    on_action = pass_on;
    replies = 3;
    CHECK(send(0, relay_make_ping()) == FSMRT_OVERFLOW && last_reply == FSMRT_FULL);
}

static void tick_everyone(relay *self)
{
    CHECK(relay_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_INVALID && self->age == 0);
}

static void ticks_all_but_the_busy_member(void)
{
    reset(true, 0);
    on_action = tick_everyone;
    CHECK(send(5, relay_make_ping()) == FSMRT_HANDLED);
    CHECK(crowd.age[4] == 1 && crowd.age[5] == 0 && crowd.age[6] == 1);
}

static void respawn(relay *self)
{
    relay fresh = get(self->id + 1U);
    fresh.heard = 77;
    set(self->id, &fresh);
    set(self->id + 2U, self);
}

static void replaces_a_busy_member(void)
{
    reset(true, 0);
    on_action = respawn;
    CHECK(send(5, relay_make_ping()) == FSMRT_HANDLED);
    CHECK(state_of(5) == RELAY_STATE_IDLE && crowd.heard[5] == 77);
    CHECK(send(7, relay_make_ping()) == FSMRT_INVALID);
    CHECK(relay_crowd_tick(&crowd, 0, MEMBERS, 1) == FSMRT_INVALID);
    CHECK(crowd.age[5] == 1 && crowd.age[7] == 0);
}

static uint32_t dice, story;
static unsigned calls_left, results_seen;

static unsigned roll(unsigned sides)
{
    dice = (dice * 1664525U) + 1013904223U;
    return (dice >> 16U) % sides;
}

static void note(uint32_t value)
{
    story = (story * 31U) + value;
}

static fsmrt_result call_at_random(void)
{
    const size_t member = roll(TALKERS);
    const relay_event event = roll(2) == 0 ? relay_make_ping() : relay_make_pong();
    switch (roll(8)) {
    case 0:
        return in_crowd ? relay_crowd_start(&crowd, member, 1) : relay_start(&singles[member]);
    case 1:
        return in_crowd ? relay_crowd_tick(&crowd, member, 1, 2) : relay_tick(&singles[member], 2);
    case 2: {
        /* The copy's own actions keep quiet: a call on the member meanwhile would be undone. */
        relay one = get(member);
        const unsigned left = calls_left;
        calls_left = 0;
        note(one.heard++);
        const fsmrt_result result = relay_dispatch(&one, &event);
        calls_left = left;
        set(member, &one);
        return result;
    }
    default:
        return send(member, event);
    }
}

static void chatter(relay *self)
{
    note(self != NULL ? self->heard + self->id : 0);
    for (unsigned i = 1 + roll(3); i > 0 && calls_left > 0; i--) {
        calls_left--;
        const fsmrt_result result = call_at_random();
        results_seen |= 1U << (unsigned)(result - FSMRT_INVALID);
        note((uint32_t)result);
    }
}

static uint32_t tell_story(bool as_crowd)
{
    dice = story = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (round % 20 == 0) {
            reset(as_crowd, 2);
        }
        on_action = chatter;
        calls_left = CALLS_A_ROUND;
        chatter(NULL);
        for (size_t i = 0; i < TALKERS; i++) {
            note(get(i).heard + get(i).age + (uint32_t)state_of(i));
        }
    }
    return story;
}

static void matches_single_instances(void)
{
    static const fsmrt_result wanted[] = {FSMRT_QUEUED, FSMRT_OVERFLOW, FSMRT_FULL, FSMRT_INVALID};
    CHECK(tell_story(true) == tell_story(false));
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        CHECK((results_seen >> (unsigned)(wanted[i] - FSMRT_INVALID)) & 1U);
    }
}

int main(void)
{
    void *memory = malloc(relay_crowd_bytes(MEMBERS));
    CHECK(memory != NULL);
    relay_crowd_init(&crowd, memory, MEMBERS);
    queues_a_reply_or_reports_it();
    ticks_all_but_the_busy_member();
    replaces_a_busy_member();
    matches_single_instances();
    free(memory);
    return EXIT_SUCCESS;
}
