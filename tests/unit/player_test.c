/* What a player tells its observers of a long tick. */
#include "unit.h"

#include "sim/player.h"

typedef struct Watcher {
    Observer observer;
    const Player *player;
    double firings_in_all;
    size_t reports;
} Watcher;

/* The machine counts its milliseconds, so the share can be held to that count. */
static void advance(Observer *observer, const ScriptCommand *command, double share)
{
    (void)command;
    Watcher *watcher = (Watcher *)observer;
    const double counted = (double)watcher->player->instance.world.fields[0].integer;
    ck_assert_double_eq_tol(share * watcher->firings_in_all, counted, 1.5);
    watcher->reports++;
}

static const char *const scripts[] = {"tick 20s", "tick 5s repeat 4", "tick 1ms repeat 20000"};

START_TEST(progress_is_the_share_of_time_that_has_passed)
{
    const Machine *machine =
        test_machine("machine m { var n: u32; event e;"
                     "  parallel P {"
                     "    state L { state A { after 7ms -> B; }"
                     "              state B { entry { send e after 3ms; } on e -> A; } }"
                     "    state R { every 1ms { n += 1; } } } }");
    Player player;
    Watcher watcher = {{.advance = advance}, &player, 20000, 0};
    Observer *observer = &watcher.observer;
    player_init(&player, test_arena(), test_diagnostics(),
                tables_build_for_scripts(test_arena(), machine), (ObserverList){&observer, 1});
    player_play(&player,
                script_read(test_arena(), test_diagnostics(), machine, test_source(scripts[_i])));
    player_free(&player);
    ck_assert_uint_gt(watcher.reports, 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, progress_is_the_share_of_time_that_has_passed, 0, COUNT_OF(scripts));
}
