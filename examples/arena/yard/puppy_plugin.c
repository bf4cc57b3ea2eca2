/* The puppy: what it senses, and how it looks. */
#include "yard/yard.h"

#include "puppy.h"

FORWARD_TRACE(puppy)

static void sense(Agent *me)
{
    puppy *self = me->mind;
    const Agent *toy = agent_nearest(me, TAG_BALL, me->kind->sight, THROUGH_WALLS);
    agent_set_target(me, toy);
    self->sees_ball = toy != NULL;
    self->ball_offset = me->last_seen.x - me->position.x;
    self->ball_in_reach = agent_touches(me, toy);
}

static const Mood moods[] = {
    {PUPPY_STATE_SIT, BLUE, "sigh", POSE_LOW},
    {PUPPY_STATE_NAP, BLUE, "zzz", POSE_LOW},
    {PUPPY_STATE_STARTLED, PINK, "yip!", POSE_USUAL},
    {PUPPY_STATE_EXCITED, GREEN, "woof! woof!", POSE_USUAL},
    {PUPPY_STATE_HEADBUTT, RED, "bonk", POSE_USUAL},
    {PUPPY_STATE_CHASE, ORANGE, "ball!", POSE_USUAL},
    {PUPPY_STATE_WANDER, YELLOW, NULL, POSE_USUAL},
};

static const Kind kind = {
    .machine = &puppy_machine,
    .sense = sense,
    .tags = TAG_PET,
    .radius = 1.7F,
    .sight = 30,
    .is_lead = true,
    .is_extra = true,
    .shape = SHAPE_PUPPY,
    .sprite = "       __\n"
              "\\____()'`o\n"
              "(     /``\n"
              "//---\\\\",
    .low_sprite = "     __\n"
                  "   ()--o\n"
                  "   / /``\n"
                  "__(_)||",
    MOODS(moods),
    .gauge = "boredom",
};

DEFINE_PLUGIN(kind);
