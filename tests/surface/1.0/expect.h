/* The checks of these programs, and the host's side of lift.fsm. */
#include "lift.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) expect((claim), #claim, __FILE__, __LINE__)
#define SAME(a, b) (strcmp((a), (b)) == 0)

/* What the first random(0, 1000000) gives after the seed 7. */
enum { LUCK = 137064 };

static void expect(bool holds, const char *claim, const char *file, int line)
{
    if (holds) {
        return;
    }
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, claim);
    exit(1);
}

static unsigned chimed;
static bool jammed;
static fsmrt_result answers[3];

void lift_action_chime(lift *self, uint8_t floor)
{
    (void)self;
    chimed = floor;
}

void lift_action_answer(lift *self)
{
    answers[0] = lift_send_roll(self);
    answers[1] = lift_send_roll(self);
    answers[2] = lift_tick(self, 0);
}

bool lift_query_jammed(const lift *self)
{
    (void)self;
    return jammed;
}
