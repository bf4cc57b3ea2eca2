/* The cast of the stealth scene. */
#ifndef ARENA_STEALTH_KINDS_H
#define ARENA_STEALTH_KINDS_H

#include "stealth/stealth.h"

extern const Kind guard_kind, soldier_kind, barracks_kind;
extern const Kind intruder_kind, autopilot_kind;
extern const Kind bot_kind, item_kind;

#endif
