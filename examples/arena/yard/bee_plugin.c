/* The bee: what it senses, and how it looks. */
#include "yard/yard.h"

#include "bee.h"

FORWARD_TRACE(bee)

static void sense(Agent *me)
{
    bee *self = me->mind;
    const Agent *pet = agent_nearest(me, TAG_PET, me->kind->sight, THROUGH_WALLS);
    agent_set_target(me, pet);
    /* The pet is another plugin, so its states are known only by name. */
    const fsmrt_machine *machine = pet ? pet->kind->machine : NULL;
    self->pet_sits = pet && fsmrt_in(machine, pet->mind, fsmrt_find_state(machine, "Sit"));
    self->touching = agent_touches(me, pet);
}

static const Mood moods[] = {
    {BEE_STATE_DIVE, RED, "bzzz!", POSE_USUAL},
    {BEE_STATE_BUZZ, YELLOW, NULL, POSE_USUAL},
};

static const Kind kind = {
    .machine = &bee_machine,
    .sense = sense,
    .radius = 0.8F,
    .sight = 40,
    .is_extra = true,
    .shape = SHAPE_BEE,
    .sprite = " 8\n"
              "-||o",
    MOODS(moods),
};

DEFINE_PLUGIN(kind);
