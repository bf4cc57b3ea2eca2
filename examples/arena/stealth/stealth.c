/* The stealth scene, with the bot and the items that it collects. */
#include "stealth/kinds.h"

#include "bot.h"
#include "item.h"

FORWARD_TRACE(bot)
FORWARD_TRACE(item)

static const Mood bot_moods[] = {
    {BOT_STATE_TAKE, YELLOW, "mine!", POSE_USUAL},
    {BOT_STATE_GIVE_UP, GREY, "oh well", POSE_LOW},
    {BOT_STATE_FETCH, YELLOW, NULL, POSE_USUAL},
    {BOT_STATE_ROAM, CYAN, NULL, POSE_USUAL},
};

/* Its machine asks what it wants to know through queries, so it needs no `sense`. */
const Kind bot_kind = {
    .machine = &bot_machine,
    .sight = 7,
    .is_extra = true,
    .shape = SHAPE_ROBOT,
    .sprite = "B",
    MOODS(bot_moods),
};

static const Mood item_moods[] = {
    {ITEM_STATE_AVAILABLE, YELLOW, NULL, POSE_USUAL},
    {ITEM_STATE_TAKEN, GREY, NULL, POSE_GONE},
};

const Kind item_kind = {
    .machine = &item_machine,
    .tags = TAG_ITEM,
    .shape = SHAPE_GEM,
    .sprite = "$",
    MOODS(item_moods),
};

const Scene stealth_scene = {
    .name = "stealth",
    .summary = "an intruder, guards, soldiers and a bot, in a museum",
    .kinds = (const Kind *const[]){&intruder_kind, &autopilot_kind, &guard_kind, &soldier_kind,
                                   &bot_kind, &item_kind, &barracks_kind, NULL},
};
