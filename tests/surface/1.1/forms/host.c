/* The C interface of timers, private events, enum values, results and parts. With an argument, it
 * also checks reflection, and loads that file. */
#include "turret.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) expect((claim), #claim, __LINE__)

static void expect(bool holds, const char *claim, int line)
{
    if (!holds) {
        fprintf(stderr, "host.c:%d: not so: %s\n", line, claim);
        exit(1);
    }
}

static fsmrt_result inner;
static uint8_t put;

bool turret_action_fire(turret *self, fsmrt_time strength)
{
    inner = fsmrt_send(&turret_machine, self, TURRET_EVENT_SPENT);
    return strength > 0;
}

uint8_t turret_action_reload(turret *self)
{
    (void)self;
    return 200;
}

int8_t turret_action_link_put(turret *self, uint8_t byte, uint8_t number)
{
    (void)self;
    (void)number;
    put = byte;
    return 100;
}

#ifdef TRACED
void turret_trace(const turret *self, fsmrt_trace what, unsigned id)
{
    (void)self;
    EXPECT(what != FSMRT_TRACE_EVENT || id < TURRET_EVENTS);
}
#endif

static void expect_private(turret *it)
{
    static const turret_event_id ids[] = {TURRET_EVENT_COOLING, TURRET_EVENT_SPENT};
    for (size_t i = 0; i < 2; i++) {
        turret_event event = turret_make_press();
        event.id = (uint8_t)ids[i];
        EXPECT(turret_dispatch(it, &event) == FSMRT_INVALID);
        EXPECT(fsmrt_dispatch(&turret_machine, it, &event) == FSMRT_INVALID);
        EXPECT(fsmrt_send(&turret_machine, it, ids[i]) == FSMRT_INVALID);
    }
}

/* It has fired, its link has finished, and it is charging again as the barrel is about to cool. */
static turret busy(void)
{
    turret it;
    turret_init(&it);
    EXPECT(it.order == TURRET_ORDER_HOLD && it.code == TURRET_CODE_HIGH);
    expect_private(&it);
    it.distance = 5.0F;
    turret_start(&it);
    expect_private(&it);
    turret_send_command(&it, TURRET_ORDER_FIRE, 2);
    EXPECT(it.order == 4 && it.acked == 6);
    turret_send_press(&it);
    turret_tick(&it, 300);
    turret_send_release(&it);
    EXPECT(it.power == 300 && put == 42 && it.link_left == 2 && inner == FSMRT_INVALID);
    EXPECT(turret_timer_cooling(&it) == 500 && turret_next_tick(&it) == 100);
    turret_send_link_kill(&it);
    turret_send_rx(&it, '#');
    turret_tick(&it, 450);
    return it;
}

static void expect_busy(turret it)
{
    EXPECT(turret_timer_cooling(&it) == 50 && turret_next_tick(&it) == 50);
    EXPECT(it.order == TURRET_ORDER_FIRE && it.code == TURRET_CODE_HIGH);
    turret_tick(&it, 10);
    it.jammed = true;
    turret_send_release(&it);
    EXPECT(it.power == 460 && turret_in(&it, TURRET_STATE_IDLE));
    turret_tick(&it, 5000);
    EXPECT(it.shots == 6 && it.link_sequence == 0);
    EXPECT(turret_timer_cooling(&it) == 0 && turret_next_tick(&it) == FSMRT_NEVER);
}

static void check_reflection(void)
{
    turret it = busy();
    const fsmrt_field *order = fsmrt_find_field(&turret_machine, "order");
    const fsmrt_value retreat = {2, 0.0F};
    EXPECT(order->high.integer == 2 && order->values[2] == TURRET_ORDER_RETREAT);
    EXPECT(strcmp(order->members[fsmrt_get(order, &it).integer], "Fire") == 0);
    fsmrt_set(order, &it, retreat);
    EXPECT(it.order == -2 && fsmrt_get(order, &it).integer == 2);
    it.order = 99;
    EXPECT(fsmrt_get(order, &it).integer == 0);
    EXPECT(fsmrt_find_field(&turret_machine, "shots")->values == NULL);
    EXPECT(strcmp(fsmrt_field_at(&turret_machine, 9)->name, "Link.left") == 0);
    EXPECT(fsmrt_field_at(&turret_machine, 10) == NULL);
    EXPECT(fsmrt_send_with(&turret_machine, &it, TURRET_EVENT_SPENT, &retreat, 1) == FSMRT_INVALID);
}

static void expect_loads(const unsigned char *bytes, size_t size)
{
    turret it;
    turret_init(&it);
    EXPECT(fsmrt_load(&turret_machine, &it, bytes, size, NULL));
    expect_busy(it);
}

static void check_saving(const char *kept)
{
    unsigned char bytes[512];
    const turret it = busy();
    expect_loads(bytes, fsmrt_save(&turret_machine, &it, bytes, sizeof bytes));
    FILE *file = fopen(kept, "rb");
    EXPECT(file != NULL);
    expect_loads(bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

#ifdef CROWD
static void check_crowd(void)
{
    enum { MEMBERS = 40 };
    turret_crowd crowd;
    turret it = busy();
    turret_event event = turret_make_press();
    void *memory = malloc(turret_crowd_bytes(MEMBERS));
    turret_crowd_init(&crowd, memory, MEMBERS);
    turret_crowd_start(&crowd, 0, MEMBERS);
    event.id = TURRET_EVENT_SPENT;
    EXPECT(turret_crowd_dispatch(&crowd, 0, &event) == FSMRT_INVALID);
    turret_crowd_set(&crowd, 17, &it);
    turret_crowd_tick(&crowd, 0, MEMBERS, 20);
    turret_crowd_get(&crowd, 17, &it);
    EXPECT(turret_timer_cooling(&it) == 30);
    turret_send_release(&it);
    EXPECT(it.power == 470);
    free(memory);
}
#endif

int main(int argc, char **argv)
{
    EXPECT(TURRET_ORDER_HOLD == 3 && TURRET_ORDER_FIRE == 4 && TURRET_CODE_HIGH == 70000);
    EXPECT(TURRET_EVENT_COOLING == 0 && TURRET_EVENT_SPENT == 5 && TURRET_EVENTS == 9);
    expect_busy(busy());
    if (argc > 1) {
        check_reflection();
        check_saving(argv[1]);
    }
#ifdef CROWD
    check_crowd();
#endif
    return 0;
}
