/* Highlighting a run, and the wrapping of captions. */
#include "draw/chart.h"
#include "unit.h"

enum { OFF = 1, ON, LOW, HIGH, BROKEN };
enum { POWER, POKE, UP };

static const Machine *lamp(void)
{
    return test_machine("machine lamp { event power, poke, up;"
                        "  state Off { on power -> On; on poke; }"
                        "  state On { state Low { on up -> High; } state High; }"
                        "  state Broken; }");
}

/* Pokes the lamp `pokes` times, and then turns it on and up. */
static const DrawPath *run_of(const Machine *machine, unsigned pokes)
{
    DrawPath *path = NEW(test_arena(), DrawPath);
    for (unsigned number = 1; number <= pokes + 2; number++) {
        size_t last = number == pokes + 1 ? POWER : UP;
        DrawStep step = {machine->transitions.items[number <= pokes ? POKE : last], number};
        PUSH(test_arena(), path->steps, step);
    }
    PUSH(test_arena(), path->visited, machine->states.items[OFF]);
    PUSH(test_arena(), path->visited, machine->states.items[LOW]);
    PUSH(test_arena(), path->active, machine->states.items[HIGH]);
    return path;
}

static const Box *box_of(const Chart *chart, size_t state)
{
    for (size_t i = 0;; i++) {
        ck_assert_uint_lt(i, chart->boxes.count);
        const Box *box = chart->boxes.items[i];
        if (box->kind == BOX_STATE && box->state->index == state) {
            return box;
        }
    }
}

START_TEST(a_run_marks_its_states_and_their_ancestors)
{
    const Machine *machine = lamp();
    Chart chart = chart_build(test_arena(), machine, &(DrawOptions){.path = run_of(machine, 1)});
    ck_assert(box_of(&chart, OFF)->visited && !box_of(&chart, OFF)->active);
    ck_assert(box_of(&chart, HIGH)->active && box_of(&chart, ON)->active);
    ck_assert(!box_of(&chart, BROKEN)->visited);
}
END_TEST

START_TEST(every_format_numbers_every_step_even_when_folded)
{
    void (*const formats[])(Buffer *, const Machine *,
                            const DrawOptions *) = {draw_dot, draw_mermaid, draw_plantuml};
    const Machine *machine = lamp();
    for (unsigned depth = 0; depth <= 1; depth++) {
        Buffer out = {0};
        formats[_i](&out, machine, &(DrawOptions){.path = run_of(machine, 8), .depth = depth});
        const char *text = buffer_finish(&out, test_arena());
        ck_assert_contains(text, "steps 1, 2, 3, 4, 5, 6, …");
        ck_assert_contains(text, "step 9");
        ck_assert_contains(text, "step 10");
    }
}
END_TEST

START_TEST(rows_break_outside_parentheses_and_between_phrases)
{
    Caption caption = {0};
    caption_add(test_arena(), &caption, "coin");
    caption_add(test_arena(), &caption, "[credit < price && (a == 5 || a == 10)]");
    caption_add(test_arena(), &caption, "/ credit += a");
    TextList rows = caption_rows(test_arena(), &caption, 32);
    ck_assert_uint_eq(rows.count, 3);
    ck_assert_str_eq(rows.items[0], "coin [credit < price");
    ck_assert_str_eq(rows.items[1], "&& (a == 5 || a == 10)]");
    ck_assert_str_eq(rows.items[2], "/ credit += a");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_run_marks_its_states_and_their_ancestors);
    tcase_add_loop_test(tests, every_format_numbers_every_step_even_when_folded, 0, 3);
    tcase_add_test(tests, rows_break_outside_parentheses_and_between_phrases);
}
