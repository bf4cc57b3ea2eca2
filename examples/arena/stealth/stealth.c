/* The stealth scene. */
#include "stealth/kinds.h"

const Scene stealth_scene = {
    .name = "stealth",
    .summary = "an intruder, guards, soldiers and a bot, in a museum",
    .kinds = (const Kind *const[]){&intruder_kind, &autopilot_kind, &guard_kind, &soldier_kind,
                                   &bot_kind, &item_kind, &barracks_kind, NULL},
};
