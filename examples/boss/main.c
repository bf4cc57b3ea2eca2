/* A duel at 50 frames a second, in which the player closes in and hacks away in bursts. An argument
 * seeds the boss's choices. With --record first, it plays in real time and writes a log:
 *
 *     boss --record | fsmc view boss.fsm --follow */
#include "boss.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAME_MS = 20, SWING_MS = 400, REST_MS = 4000, SWINGS = 4, LONGEST_MS = 120000 };

static const float boss_speed = 1.5F, player_speed = 2.0F, sword_length = 2.0F;
static const char *const moves[] = {"a swipe", "a slam", "a fireball"};

/* The machine comes first, so that an action can get from `self` to the rest. */
typedef struct Duel {
    boss foe;
    FILE *story;
    fsmrt_time now;
    fsmrt_time next_swing;
    unsigned swings;
} Duel;

static void tell(const boss *self, const char *what, const char *move)
{
    const Duel *duel = (const Duel *)self;
    fprintf(duel->story, "%5.1f s  %s%s\n", duel->now / 1000.0, what, move);
}

void boss_action_telegraph(boss *self, boss_move move)
{
    tell(self, "it winds up ", moves[move]);
}

void boss_action_strike(boss *self, boss_move move)
{
    tell(self, "it lands ", moves[move]);
    if (move == BOSS_MOVE_SLAM) {
        fprintf(((Duel *)self)->story, "         and can slam again in %.1f s\n",
                boss_timer_slam(self) / 1000.0);
    }
}

void boss_action_roar(boss *self, bool is_desperate)
{
    tell(self, "it roars, and is ", is_desperate ? "desperate" : "angry");
}

void boss_action_approach(boss *self, float seconds)
{
    self->distance -= boss_speed * seconds;
}

static void play(Duel *duel)
{
    boss *foe = &duel->foe;
    if (foe->distance > sword_length) {
        foe->distance -= player_speed * FRAME_MS / 1000;
    } else if (duel->now >= duel->next_swing) {
        const bool was_staggered = boss_in(foe, BOSS_STATE_STAGGERED);
        duel->next_swing = duel->now + (++duel->swings % SWINGS == 0 ? REST_MS : SWING_MS);
        boss_send_hit(foe, 1);
        if (!was_staggered && boss_in(foe, BOSS_STATE_STAGGERED)) {
            tell(foe, "it staggers", "");
        }
    }
}

static void write_log(fsmrt_recorder *recorder)
{
    uint8_t bytes[256];
    for (size_t count; (count = fsmrt_recorder_read(recorder, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, count, stdout);
    }
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static uint8_t ring[4096];
    fsmrt_recorder recorder;
    fsmrt_recorder_init(&recorder, ring, sizeof ring);

    const bool records = argc > 1 && strcmp(argv[1], "--record") == 0;
    const char *seed = argv[records ? 2 : 1];
    Duel duel = {.story = records ? stderr : stdout};
    boss_init(&duel.foe);
    if (records) {
        boss_record(&duel.foe, &recorder, 1);
    }
    boss_seed(&duel.foe, seed ? (uint32_t)strtoul(seed, NULL, 10) : 1);
    duel.foe.distance = 15;
    boss_start(&duel.foe);

    while (!boss_finished(&duel.foe) && duel.now < LONGEST_MS) {
        duel.now += FRAME_MS;
        boss_tick(&duel.foe, FRAME_MS);
        play(&duel);
        if (records) {
            write_log(&recorder);
            nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
        }
    }
    tell(&duel.foe, boss_finished(&duel.foe) ? "it falls" : "it outlasts the player", "");
    return 0;
}
