/* Printing trees, as they are parsed and as a program builds them. */
#include "unit.h"

#include "syntax/parse.h"
#include "syntax/print.h"

static Tree *parse(const char *text)
{
    Tree *tree = parse_file(test_arena(), test_diagnostics(), test_source(text));
    ck_assert_str_eq(test_messages(), "");
    return tree;
}

static const char *printed(const Tree *tree)
{
    Buffer out = {0};
    print_tree(&out, tree);
    return buffer_finish(&out, test_arena());
}

START_TEST(every_construct_prints_as_it_was_written)
{
    static const char text[] = "import \"a.fsm\";\n\n"
                               "header %{ h %}\n\n"
                               "%{ c %}\n\n"
                               "type t %{ void * %}\n\n"
                               "submachine s(event e, n: u8 in 1..2) {\n"
                               "    final F;\n"
                               "}\n\n"
                               "/// One.\n///\n/// Two.\n"
                               "machine m {\n"
                               "    const c = 1.5e3f;\n\n"
                               "    enum E { A, B }\n\n"
                               "    def d = !true ? E.A : f(1, (2));\n\n"
                               "    var v: u8 = 0x1F;\n"
                               "    input i: bool;\n\n"
                               "    event a(n: u8), b;\n\n"
                               "    action f() %{ g(); %}\n"
                               "    query q(n: u8): bool;\n\n"
                               "    clock 1ms;\n"
                               "    queue 4;\n\n"
                               "    initial -> P { v |= 1; }\n"
                               "    parallel P {\n"
                               "        state U = s(b, 1) { done U.F -> C; }\n"
                               "        deep history D -> U;\n"
                               "        history H;\n"
                               "        entry { if i { f(); } else { raise a(1); } }\n"
                               "        during { if i {} else if d {} }\n"
                               "        exit { send b after 1s; cancel b; }\n"
                               "        on a(n) if i -> U, P.V reenter; else;\n"
                               "        on a, b;\n"
                               "        after 1s -> C;\n"
                               "        every 2s { v = 1; }\n"
                               "        always if i -> C;\n"
                               "        when i for 1s -> C;\n"
                               "        defer a, b;\n"
                               "        assert always i;\n"
                               "        assert eventually i;\n"
                               "        assert possible i;\n"
                               "    }\n"
                               "    choice C { if i -> P; else -> P; }\n"
                               "}\n";
    ck_assert_str_eq(printed(parse(text)), text);
}
END_TEST

START_TEST(connections_patterns_and_options_print_as_they_were_written)
{
    static const char text[] = "submachine s {\n"
                               "    enum E { A = 1, B, C = 'c' }\n\n"
                               "    def d(x: u8 wraps) = x;\n\n"
                               "    private event a(n: u8, m: u8), b;\n\n"
                               "    timer t, u;\n\n"
                               "    action f(): i8 in -5..0;\n\n"
                               "    on *;\n"
                               "    on a(1, n) { let x = f(); let y: u8 in 0..7 wraps = x; }\n"
                               "    on a(1..2, n in 3..4) { assert always n > 0; }\n"
                               "    assert eventually i within 1s;\n"
                               "    assume i;\n"
                               "    state U = link {\n"
                               "        connect f(a, b) { g(); }\n"
                               "        connect q() = true;\n"
                               "        connect i = 1;\n"
                               "    }\n"
                               "    choice C {\n"
                               "        weight 1 if i -> U;\n"
                               "        /// Why.\n"
                               "        score 2 -> U;\n"
                               "        else -> U;\n"
                               "    }\n"
                               "}\n";
    ck_assert_str_eq(printed(parse(text)), text);
}
END_TEST

static void forget_parentheses(ExprNode *node)
{
    node->parenthesized = false;
    for (size_t i = 0; i < node->operands.count; i++) {
        forget_parentheses(node->operands.items[i]);
    }
}

static const char *const expressions[][2] = {
    {"(a - b) - (c - d)", "a - b - (c - d)"},
    {"(a * b) + ((c + d) * e)", "a * b + (c + d) * e"},
    {"-(-(a + b))", "- -(a + b)"},
    {"(a ? b : c) ? (d ? e : f) : (g ? h : i)", "(a ? b : c) ? d ? e : f : g ? h : i"},
    {"f((a || b) && c)", "f((a || b) && c)"},
};

START_TEST(only_needed_parentheses_are_added)
{
    Tree *tree = parse(arena_printf(test_arena(), "const c = %s;", expressions[_i][0]));
    forget_parentheses(tree->items.items[0]->value);
    ck_assert_str_eq(printed(tree),
                     arena_printf(test_arena(), "const c = %s;\n", expressions[_i][1]));
}
END_TEST

START_TEST(comments_cannot_escape)
{
    StatementNode raise = {.kind = NODE_RAISE, .comment = "a\r\nb\rc */"};
    PUSH(test_arena(), raise.path.names, (Name){.text = "e"});
    Item entry = {
        .kind = ITEM_ENTRY, .comment = "/ plain", .doc = "< doc", .block.comment = "last\n"};
    PUSH(test_arena(), entry.block.statements, &raise);
    Item machine = {.kind = ITEM_MACHINE, .name.text = "m"};
    PUSH(test_arena(), machine.items, &entry);
    Tree tree = {0};
    PUSH(test_arena(), tree.items, &machine);
    ck_assert_str_eq(printed(&tree), "machine m {\n"
                                     "    // / plain\n"
                                     "    /// < doc\n"
                                     "    entry {\n"
                                     "        // a\n"
                                     "        // b\n"
                                     "        // c */\n"
                                     "        raise e;\n"
                                     "        // last\n"
                                     "    }\n"
                                     "}\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_construct_prints_as_it_was_written);
    tcase_add_test(tests, connections_patterns_and_options_print_as_they_were_written);
    tcase_add_loop_test(tests, only_needed_parentheses_are_added, 0, COUNT_OF(expressions));
    tcase_add_test(tests, comments_cannot_escape);
}
