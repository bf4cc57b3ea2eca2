/* What a checked machine promises to later passes. Its errors are tested in tests/errors/model. */
#include "base/buffer.h"
#include "fsmrt_math.h"
#include "model/model.h"
#include "syntax/parse.h"
#include "unit.h"

static const char *names_of(const StateList *states)
{
    Buffer text = {0};
    for (size_t i = 0; i < states->count; i++) {
        buffer_printf(&text, "%s%s", i > 0 ? " " : "", states->items[i]->short_name);
    }
    return buffer_finish(&text, test_arena());
}

static const ExprNode *parse(const char *text)
{
    const Span span = {test_source(text), 0, (uint32_t)strlen(text)};
    return parse_expression(test_arena(), test_diagnostics(), span);
}

static void add_states(Buffer *text, uint32_t *generator, unsigned depth)
{
    for (int name = 'A'; depth > 0 && name <= 'C'; name++) {
        if (fsmrt_random_bits(generator) % 5 < 3) {
            buffer_printf(text, "state %c {", name);
            add_states(text, generator, depth - 1);
            buffer_add(text, "}");
        }
    }
}

/* With a dot before each name. */
static const char *full_path(const State *state)
{
    return state->parent
               ? arena_printf(test_arena(), "%s.%s", full_path(state->parent), state->name)
               : "";
}

static size_t count_ending_in(const StateList *states, const char *end)
{
    size_t count = 0;
    for (size_t i = 1; i < states->count; i++) {
        const char *path = full_path(states->items[i]);
        count += strlen(path) >= strlen(end) && strcmp(path + strlen(path) - strlen(end), end) == 0;
    }
    return count;
}

START_TEST(a_short_name_is_the_shortest_end_that_no_other_path_has)
{
    uint32_t generator = (uint32_t)_i;
    Buffer text = {0};
    buffer_add(&text, "machine A { state Only;");
    add_states(&text, &generator, 5);
    buffer_add(&text, "}");
    const Machine *machine = test_machine(buffer_finish(&text, test_arena()));
    for (size_t i = 1; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        const char *path = full_path(state);
        const char *end = strrchr(path, '.');
        while (end > path && count_ending_in(&machine->states, end) > 1) {
            end -= strlen(".A");
        }
        ck_assert_str_eq(state->short_name, end + 1);
        ck_assert_ptr_eq(model_find_state(test_arena(), test_diagnostics(), machine,
                                          &parse(state->short_name)->path),
                         state);
    }
}
END_TEST

/* A member goes into one of the four places that are marked in `routed`. */
static const char routed[] = "machine m { input c: bool; %s state Top { %s history TH;"
                             "  parallel P { %s"
                             "    state R { history RH; state A { %s } choice C { -> A; } }"
                             "    state S { state X; } } } state Z; }";

enum { IN_MACHINE, IN_TOP, IN_P, IN_A };

static const struct {
    int place;
    const char *move;
    const char *domain;
    const char *held_by;
} routes[] = {
    {IN_A, "A", "R", ""},           {IN_A, "RH", "R", ""},
    {IN_A, "R", "Top", ""},         {IN_A, "X", "Top", ""},
    {IN_A, "TH", "Top", ""},        {IN_A, "Z", "m", ""},
    {IN_P, "A reenter", "Top", ""}, {IN_P, "P", "Top", ""},
    {IN_TOP, "X, A", "Top", "X A"}, {IN_TOP, "C", "Top", "R"},
    {IN_TOP, "RH", "Top", "R"},     {IN_TOP, "TH", "Top", ""},
    {IN_TOP, "A reenter", "m", ""}, {IN_TOP, "Top", "m", ""},
    {IN_MACHINE, "Z", "m", "Z"},    {IN_MACHINE, "Z reenter", "m", ""},
};

START_TEST(a_transition_knows_its_domain_and_what_holds_it)
{
    const char *members[] = {"", "", "", ""};
    members[routes[_i].place] = arena_printf(test_arena(), "when c -> %s;", routes[_i].move);
    const Machine *machine = test_machine(
        arena_printf(test_arena(), routed, members[0], members[1], members[2], members[3]));
    const Transition *when = machine->transitions.items[0];
    ck_assert_str_eq(when->domain->short_name, routes[_i].domain);
    ck_assert_str_eq(names_of(&when->held_by), routes[_i].held_by);
}
END_TEST

START_TEST(every_start_leads_somewhere)
{
    const Machine *machine =
        test_machine("machine m { history Unused; state P {"
                     "initial -> H; history H; choice C { -> A; } state A; } }");
    const State *const *states = machine->states.items;
    ck_assert_str_eq(names_of(&states[0]->initial->targets), "P");
    ck_assert_ptr_null(states[1]->initial);
    ck_assert_str_eq(names_of(&states[3]->initial->targets), "C");
}
END_TEST

static const char doors[] = "const limit = 9;"
                            "submachine door(event open, event push, most: u8 in 0..5) {"
                            "  const twice = 2 * limit; var count: u8; event shut; action beep();"
                            "  state Shut { on open, push if count < most -> Ajar; }"
                            "  state Open { state Ajar; }"
                            "  on shut -> Shut; }"
                            "machine m { var first: u8; event go;"
                            "  state L = door(go, go, first) { on go -> Shut; }"
                            "  var between: u8; const limit = 4;"
                            "  state R = door(go, L.shut, 100);"
                            "  state Shut; }";

START_TEST(each_use_has_its_own_data_in_source_order)
{
    const Machine *machine = test_machine(doors);
    static const char *const fields[] = {"first", "L.count", "between", "R.count"};
    ck_assert_uint_eq(machine->fields.count, COUNT_OF(fields));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        ck_assert_str_eq(machine->fields.items[i]->slot.name, fields[i]);
    }
    ck_assert_str_eq(machine->events.items[2]->name, "R.shut");
    ck_assert_uint_eq(machine->functions.count, 1);
    ck_assert_uint_eq(machine->constants.count, 3);
    ck_assert_str_eq(machine->constants.items[0]->name, "L.twice");
    ck_assert_int_eq(machine->constants.items[0]->value.integer, 8);
    ck_assert_str_eq(span_text(test_arena(), machine->states.items[1]->use), "door(go, go, first)");
}
END_TEST

START_TEST(a_use_binds_its_parameters_and_keeps_its_paths_apart)
{
    const Machine *machine = test_machine(doors);
    const Transition *const *transitions = machine->transitions.items;
    ck_assert_str_eq(names_of(&transitions[0]->targets), "Shut");
    ck_assert_str_eq(names_of(&transitions[1]->targets), "L.Open.Ajar");
    ck_assert_str_eq(names_of(&transitions[2]->targets), "L.Shut");
    ck_assert_uint_eq(transitions[1]->reaction->events.count, 1);
    ck_assert_uint_eq(transitions[3]->reaction->events.count, 2);
    ck_assert_int_eq(transitions[1]->guard->operands.items[1]->kind, EXPR_CLAMP);
    ck_assert_int_eq(transitions[3]->guard->operands.items[1]->value.integer, 5);
}
END_TEST

START_TEST(types_of_one_name_are_told_apart)
{
    const Machine *machine =
        test_machine("submachine s { enum Mode { A } enum Own { B } }"
                     "machine m { state X = s; state Y = s; enum Mode { C } }");
    ck_assert_uint_eq(machine->types.count, 3);
    ck_assert_str_eq(machine->types.items[0]->name, "s.Mode");
    ck_assert_str_eq(machine->types.items[1]->name, "Own");
    ck_assert_str_eq(machine->types.items[2]->name, "Mode");
}
END_TEST

START_TEST(random_counts_only_where_it_can_run)
{
    ck_assert(!test_machine("machine m { def die = random(1, 6); state A; }")->uses_random);
    ck_assert(test_machine("machine m { state A { after random(1s, 2s); } }")->uses_random);
    ck_assert(test_machine("machine m { action f(n: u8); state A { exit { f(random(1, 6)); } } }")
                  ->uses_random);
}
END_TEST

START_TEST(a_script_sees_the_machine_from_outside)
{
    Arena *arena = test_arena();
    Diagnostics *diagnostics = test_diagnostics();
    const Machine *machine = test_machine(doors);
    const Field *count = model_find_field(arena, diagnostics, machine, &parse("R.count")->path);
    ck_assert_ptr_eq(count, machine->fields.items[3]);
    const Expr *value =
        model_check_expression(arena, diagnostics, machine, parse("L.twice * 100"), &count->slot);
    ck_assert_int_eq(value->value.integer, 255);
    ck_assert_ptr_nonnull(model_find_function(arena, diagnostics, machine, &parse("beep")->path));

    ck_assert_ptr_null(model_find_field(arena, diagnostics, machine, &parse("limit")->path));
    ck_assert_contains(test_messages(), "'limit' is a const, not a var or an input");
    ck_assert_ptr_null(model_find_event(arena, diagnostics, machine, &parse("shut")->path));
    ck_assert_contains(test_messages(), "did you mean 'L.shut'?");
    ck_assert_ptr_null(
        model_check_expression(arena, diagnostics, machine, parse("random(1, 2)"), NULL));
    ck_assert_contains(test_messages(), "'random' is not allowed in a script");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_short_name_is_the_shortest_end_that_no_other_path_has, 0, 30);
    tcase_add_loop_test(tests, a_transition_knows_its_domain_and_what_holds_it, 0,
                        (int)COUNT_OF(routes));
    tcase_add_test(tests, every_start_leads_somewhere);
    tcase_add_test(tests, each_use_has_its_own_data_in_source_order);
    tcase_add_test(tests, a_use_binds_its_parameters_and_keeps_its_paths_apart);
    tcase_add_test(tests, types_of_one_name_are_told_apart);
    tcase_add_test(tests, random_counts_only_where_it_can_run);
    tcase_add_test(tests, a_script_sees_the_machine_from_outside);
}
