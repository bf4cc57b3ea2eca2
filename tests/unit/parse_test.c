/* The trees that the parser builds, its literals, and its limits. */
#include "unit.h"

#include "syntax/parse.h"
#include "syntax/print.h"

#include <float.h>

static Tree *parse(const char *text)
{
    return parse_file(test_arena(), test_diagnostics(), test_source(text));
}

static Span whole(const char *text)
{
    const Source *source = test_source(text);
    return (Span){source, 0, (uint32_t)source->length};
}

static ExprNode *expression(const char *text)
{
    return parse_expression(test_arena(), test_diagnostics(), whole(text));
}

static Item **members(const char *text)
{
    Tree *tree = parse(arena_printf(test_arena(), "machine m { %s }", text));
    ck_assert_str_eq(test_messages(), "");
    return tree->items.items[0]->items.items;
}

static const char *text_of(Span span)
{
    return span_text(test_arena(), span);
}

static const struct {
    const char *text;
    ExprNodeKind kind;
    int64_t value;
} whole_literals[] = {
    {"0", NODE_INTEGER, 0},
    {"9223372036854775807", NODE_INTEGER, INT64_MAX},
    {"0x7fffFFFFffffffff", NODE_INTEGER, INT64_MAX},
    {"0x1f", NODE_INTEGER, 31},
    {"0b101", NODE_INTEGER, 5},
    {"'$'", NODE_INTEGER, 36},
    {"' '", NODE_INTEGER, 32},
    {"'\"'", NODE_INTEGER, 34},
    {"'\\''", NODE_INTEGER, 39},
    {"'\\\\'", NODE_INTEGER, 92},
    {"'\\n'", NODE_INTEGER, 10},
    {"'\\0'", NODE_INTEGER, 0},
    {"'\\177'", NODE_INTEGER, 127},
    {"'\\x7E'", NODE_INTEGER, 126},
    {"'\\xff'", NODE_INTEGER, 255},
    {"0us", NODE_DURATION, 0},
    {"1.5s", NODE_DURATION, 1500000},
    {"0.001ms", NODE_DURATION, 1},
    {"0.000001000000000000000000000s", NODE_DURATION, 1},
    {"2.5min", NODE_DURATION, 150000000},
    {"0.0000000025h", NODE_DURATION, 9},
    {"9223372036854.775807s", NODE_DURATION, INT64_MAX},
    {"true", NODE_BOOL, 1},
    {"false", NODE_BOOL, 0},
};

START_TEST(whole_literals_are_exact)
{
    ExprNode *node = expression(whole_literals[_i].text);
    ck_assert_str_eq(test_messages(), "");
    ck_assert_int_eq(node->kind, whole_literals[_i].kind);
    ck_assert_int_eq(node->integer, whole_literals[_i].value);
}
END_TEST

static const struct {
    const char *text;
    float value;
} floats[] = {
    {"0.1", 0.1F},
    {"1.5f", 1.5F},
    {"1e3", 1000.0F},
    {"25E-1f", 2.5F},
    {"3.4028235e+38", FLT_MAX},
    {"1e-45", 0x1p-149F},
    {"1e-99999999999999999999", 0.0F},
    {"16777217.0", 16777216.0F},
    /* Rounding to a double first would give the even neighbour below. */
    {"16777217.00000000000000000001", 16777218.0F},
};

START_TEST(floats_are_the_nearest_f32)
{
    ExprNode *node = expression(floats[_i].text);
    ck_assert_int_eq(node->kind, NODE_FLOAT);
    ck_assert_float_eq(node->real, floats[_i].value);
}
END_TEST

static void add_grouped(Buffer *out, const ExprNode *node)
{
    if (node->operands.count == 0) {
        buffer_add(out, text_of(node->span));
        return;
    }
    buffer_printf(out, "(%s", text_of(node->operator_span));
    for (size_t i = 0; i < node->operands.count; i++) {
        buffer_add(out, " ");
        add_grouped(out, node->operands.items[i]);
    }
    buffer_add(out, ")");
}

static const char *const groupings[][2] = {
    {"a || b && c | d ^ e & f == g < h << i + j * -k",
     "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i (* j (- k)))))))))))"},
    {"!a % b - c >> d >= e != f & g ^ h | i && j || k",
     "(|| (&& (| (^ (& (!= (>= (>> (- (% (! a) b) c) d) e) f) g) h) i) j) k)"},
    {"a - b - c", "(- (- a b) c)"},
    {"a || b ? c ? d : e : f ? g : h || i", "(? (|| a b) (? c d e) (? f g (|| h i)))"},
    {"(a + b) / min(c, Role.Scout)", "(/ (+ a b) (min c Role.Scout))"},
    {"0xe+1", "(+ 0xe 1)"},
    {"a--1", "(- a (- 1))"},
};

START_TEST(operators_group_as_in_c)
{
    Buffer out = {0};
    add_grouped(&out, expression(groupings[_i][0]));
    ck_assert_str_eq(buffer_finish(&out, test_arena()), groupings[_i][1]);
}
END_TEST

START_TEST(keywords_serve_as_names)
{
    Item **items = members("event on, cancel; var in: in in 0..in; state state {"
                           "on on -> reenter reenter { send = 1; raise(); send after after after; }"
                           "done done; }");
    ck_assert(!items[0]->continues && items[1]->continues);
    ck_assert_str_eq(text_of(items[2]->slots.items[0].high->span), "in");
    BranchNode *branch = items[3]->items.items[0]->branches.items;
    ck_assert(branch->reenter);
    ck_assert_int_eq(branch->effect.statements.items[0]->kind, NODE_ASSIGN);
    ck_assert_int_eq(branch->effect.statements.items[1]->kind, NODE_ACTION);
    ck_assert_str_eq(text_of(branch->effect.statements.items[2]->value->span), "after");
    ck_assert_uint_eq(items[3]->items.items[1]->paths.count, 1);
}
END_TEST

START_TEST(items_know_their_places)
{
    Item **items = members("on e(a) if a -> A; else { } when x for 1s -> B; deep history H;"
                           "action f() %{ g(); %} var v: u8 = 1; when y -> C;");
    ck_assert_str_eq(text_of(items[0]->head), "on e(a)");
    ck_assert_str_eq(text_of(items[0]->span), "on e(a) if a -> A; else { }");
    ck_assert_str_eq(text_of(items[0]->branches.items[0].span), "if a -> A;");
    ck_assert_str_eq(text_of(items[1]->head), "when x for 1s");
    ck_assert_str_eq(text_of(items[2]->head), "deep history H");
    ck_assert_str_eq(text_of(items[3]->code.span), " g(); ");
    ck_assert_str_eq(text_of(items[4]->head), "var v");
    ck_assert_str_eq(text_of(items[5]->head), "when y");
}
END_TEST

START_TEST(doc_comments_go_to_what_follows)
{
    Item **items = members("/// One. \n// no\n///\n///  Two.\nevent a,\n/// B.\nb; ///< no\n"
                           "//// no\nstate S;");
    ck_assert_str_eq(items[0]->doc, "One.\n\n Two.");
    ck_assert_str_eq(items[1]->doc, "B.");
    ck_assert_ptr_null(items[2]->doc);
}
END_TEST

/* `open` and `close` are repeated around `middle`. */
static const struct {
    const char *before, *open, *middle, *close, *after;
    unsigned most;
    const char *message;
} nestings[] = {
    {"", "state S {", "", "}", "", 64, "states are nested too deep: the limit is 64"},
    {"", "parallel S {", "state T;", "}", "", 63, "states are nested too deep: the limit is 64"},
    {"entry {", "if a {", "", "}", "}", 255, "blocks are nested too deep: the limit is 256"},
    {"entry {", "if a {} else ", "{}", "", "}", 255, "blocks are nested too deep"},
    {"def d =", "(", "1", ")", ";", 256, "expression is nested too deep: the limit is 256"},
    {"def d =", "f(", "1", ")", ";", 256, "expression is nested too deep"},
    {"def d =", "!", "a", "", ";", 256, "expression is nested too deep"},
    {"def d =", "a + ", "a", "", ";", 256, "expression is nested too deep"},
    {"def d =", "a ? b : ", "c", "", ";", 256, "expression is nested too deep"},
    {"def d =", "a || a && a | a ^ a & a == a < a << a + a * (", "a", ")", ";", 25,
     "expression is nested too deep"},
};

static Tree *parse_nested(int index, unsigned count)
{
    Buffer text = {0};
    buffer_printf(&text, "machine m { %s", nestings[index].before);
    for (unsigned i = 0; i < count; i++) {
        buffer_add(&text, nestings[index].open);
    }
    buffer_add(&text, nestings[index].middle);
    for (unsigned i = 0; i < count; i++) {
        buffer_add(&text, nestings[index].close);
    }
    buffer_printf(&text, "%s }", nestings[index].after);
    return parse(buffer_finish(&text, test_arena()));
}

START_TEST(each_depth_limit_is_one_refusal)
{
    ck_assert_ptr_nonnull(parse_nested(_i, nestings[_i].most));
    ck_assert_ptr_null(parse_nested(_i, nestings[_i].most + 1));
    ck_assert_ptr_null(parse_nested(_i, 30000));
    ck_assert_uint_eq(test_diagnostics()->errors, 2);
    ck_assert_contains(test_messages(), nestings[_i].message);
    ck_assert_ptr_null(strstr(test_messages(), "memory"));
}
END_TEST

START_TEST(a_chain_of_branches_is_flat)
{
    Buffer text = {0};
    buffer_add(&text, "always");
    for (int i = 0; i < 30000; i++) {
        buffer_add(&text, " if a -> B; else");
    }
    buffer_add(&text, ";");
    ck_assert_uint_eq(members(buffer_finish(&text, test_arena()))[0]->branches.count, 30001);
}
END_TEST

START_TEST(an_error_in_an_endless_item_ends_the_parse)
{
    Buffer text = {0};
    buffer_add(&text, "machine m { event a");
    for (int i = 0; i < 30000; i++) {
        buffer_add(&text, ", a");
    }
    buffer_add(&text, " b; state ; }");
    ck_assert_ptr_null(parse(buffer_finish(&text, test_arena())));
    ck_assert_uint_eq(test_diagnostics()->errors, 1);
    ck_assert_contains(test_messages(), "found 'b'");
}
END_TEST

START_TEST(part_of_a_source_is_parsed_alone)
{
    Span span = whole("expect f(1), 2 # rest");
    ExprNodeList list = {0};
    ck_assert(
        parse_expression_list(test_arena(), test_diagnostics(), (Span){span.source, 7, 15}, &list));
    ck_assert_uint_eq(list.count, 2);
    ck_assert_str_eq(text_of(list.items[0]->span), "f(1)");
    ck_assert(parse_expression_list(test_arena(), test_diagnostics(), whole(" "), &list));
    ck_assert_uint_eq(list.count, 0);
    ck_assert_ptr_null(expression("1, 2"));
    ck_assert_contains(test_messages(), "expected the end of the expression, found ','");
}
END_TEST

START_TEST(an_excerpt_is_one_line_without_comments)
{
    ck_assert_str_eq(print_excerpt(test_arena(), whole(" a/* x */&&  // y\n\tf(b) ")), "a && f(b)");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, whole_literals_are_exact, 0, COUNT_OF(whole_literals));
    tcase_add_loop_test(tests, floats_are_the_nearest_f32, 0, COUNT_OF(floats));
    tcase_add_loop_test(tests, operators_group_as_in_c, 0, COUNT_OF(groupings));
    tcase_add_test(tests, keywords_serve_as_names);
    tcase_add_test(tests, items_know_their_places);
    tcase_add_test(tests, doc_comments_go_to_what_follows);
    tcase_add_loop_test(tests, each_depth_limit_is_one_refusal, 0, COUNT_OF(nestings));
    tcase_add_test(tests, a_chain_of_branches_is_flat);
    tcase_add_test(tests, an_error_in_an_endless_item_ends_the_parse);
    tcase_add_test(tests, part_of_a_source_is_parsed_alone);
    tcase_add_test(tests, an_excerpt_is_one_line_without_comments);
}
