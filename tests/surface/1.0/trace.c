/* What --trace tells the host, and in which order. */
#include "expect.h"
#include "lift.h"

static char story[200];

void lift_trace(const lift *self, fsmrt_trace what, unsigned id)
{
    (void)self;
    size_t length = strlen(story);
    const char *word = what == FSMRT_TRACE_EVENT        ? "event"
                       : what == FSMRT_TRACE_TRANSITION ? "take"
                       : what == FSMRT_TRACE_ENTER      ? "enter"
                       : what == FSMRT_TRACE_EXIT       ? "exit"
                                                        : "?";
    snprintf(story + length, sizeof story - length, "%s %u;", word, id);
}

int main(void)
{
    lift car;
    lift_init(&car);
    lift_start(&car);
    lift_send_call(&car, 3);
    EXPECT(SAME(story, "enter 0;event 0;exit 0;take 4;enter 1;enter 2;enter 3;"));
    return 0;
}
