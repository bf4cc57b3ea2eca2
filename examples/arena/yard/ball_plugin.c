/* The smallest plugin: a machine, and how it looks. */
#include "yard/yard.h"

#include "ball.h"

FORWARD_TRACE(ball)

static const Mood moods[] = {
    {BALL_STATE_FLYING, RED, NULL, POSE_USUAL},
    {BALL_STATE_SQUASHED, YELLOW, NULL, POSE_LOW},
    {BALL_STATE_RESTING, PINK, NULL, POSE_USUAL},
};

static const Kind kind = {
    .machine = &ball_machine,
    .tags = TAG_BALL,
    .radius = 0.9F,
    .is_extra = true,
    .shape = SHAPE_BALL,
    .sprite = ".--.\n"
              "'--'",
    .low_sprite = "(====)",
    MOODS(moods),
};

DEFINE_PLUGIN(kind);
