/* The compiler's entry point, as a client other than the command line would use it. */
#include "unit.h"

#include "compiler/compile.h"

#include <errno.h>

/* Files in memory: a name, its text, and so on up to a NULL. */
typedef struct Files {
    Loader loader;
    const char *const *entries;
} Files;

static const char *find_text(const Loader *loader, const char *path)
{
    for (const char *const *entry = ((const Files *)loader)->entries; *entry; entry += 2) {
        if (strcmp(entry[0], path) == 0) {
            return entry[1];
        }
    }
    return NULL;
}

static int read_text(const Loader *loader, const char *path, Buffer *bytes)
{
    const char *text = find_text(loader, path);
    buffer_add(bytes, text ? text : "");
    return text ? 0 : ENOENT;
}

static const char *identify_text(const Loader *loader, Arena *arena, const char *path)
{
    (void)arena;
    return find_text(loader, path) ? path : NULL;
}

static Compilation compile_in(Arena *arena, Diagnostics *diagnostics, const char *text,
                              const char *library)
{
    const Files files = {{read_text, identify_text},
                         (const char *const[]){"m.fsm", text, "lib.fsm", library, NULL}};
    const CompileOptions options = {.model = {.loader = &files.loader, .lists_references = true},
                                    .checks_c_names = true};
    return compile_file(arena, diagnostics, "m.fsm", &options);
}

static Compilation compile(const char *text, const char *library)
{
    return compile_in(test_arena(), test_diagnostics(), text, library);
}

static const Diagnostic *only_record(void)
{
    ck_assert_msg(test_diagnostics()->records.count == 1, "%s", test_messages());
    return test_diagnostics()->records.items[0];
}

START_TEST(a_warning_is_a_record_with_its_check_as_code)
{
    ck_assert_ptr_nonnull(compile("machine m { event go; state A; }", NULL).machine);
    const Diagnostic *record = only_record();
    ck_assert_int_eq(record->severity, SEVERITY_WARNING);
    ck_assert_str_eq(record->code, "unused");
    ck_assert_str_eq(span_text(test_arena(), record->span), "go");
}
END_TEST

static const struct {
    const char *text;
    const char *library;
    const char *code;
} faults[] = {
    {"machine m { state A; } \xFF", NULL, "input"},
    {"machine m { state A }", NULL, "syntax"},
    {"import \"lib.fsm\"; machine m { state A; }", "const a = 1", "syntax"},
    {"import \"lib.fsm\"; machine m { state A; }", NULL, "model"},
    {"machine m { var int: u8; state A; }", NULL, "c-name"},
    {NULL, NULL, "io"},
};

START_TEST(an_error_has_the_code_of_its_stage)
{
    ck_assert_ptr_null(compile(faults[_i].text, faults[_i].library).machine);
    ck_assert_str_eq(only_record()->code, faults[_i].code);
}
END_TEST

static const char *const mendable[] = {
    "machine m { event go; state Idle { on go -> Idel; } }",
    "machine m { event press; state A { on pres -> A; } }",
    "machine m { enum Role { Scout } var r: Role = Scout; state A; }",
    "machine m { enum Role { Scout } var r: Role = Role.Scuot; state A; }",
    "machine m { var b: bool = 1; state A; }",
    "machine m { var n: uint8_t; state A; }",
    "machine m { state A }",
    "machine m { stat A; }",
    "machine m { state A; };",
    "machine m { state A; } }",
    "machine m { state A { after 5 ms -> A; } }",
    "machine m { state A { after 5ms => A; } }",
    "machine m { state A { after 5ms \xE2\x86\x92 A; } }",
    "machine m { event go; state A { on go A; } }",
    "machine m { var n: u8; state A { entry { if n > 1 {} elif n > 0 {} } } }",
    "machine m { var n: u8; state A { when n = 1 -> A; } }",
    "# one\nmachine m { state A; }",
};

START_TEST(applying_a_fix_mends_the_fault)
{
    const char *text = mendable[_i];
    ck_assert_ptr_null(compile(text, NULL).machine);
    const Fix fix = only_record()->fix;
    ck_assert_ptr_nonnull(fix.span.source);
    const char *mended = arena_printf(test_arena(), "%.*s%s%s", (int)fix.span.start, text,
                                      fix.replacement, text + fix.span.end);
    ck_assert_msg(compile(mended, NULL).machine != NULL, "%s", test_messages());
}
END_TEST

static const char *const broken[] = {
    "machine m { var n: u8; state A { entry { n = true; } } state B { on nothing -> A; } }",
    "machine m { var n: u8; state A { entry { n = 1 } } state B; }",
    "machine m { var n: u8; state A { on ) -> -> ; } state B; }",
    "machine m { var n: u8; var ?; state A { entry { n = missing; } } state B; }",
    "machine m { var n: u8; state A; state B { entry { n = 1;",
    "machine m { var n: u8; state A; state B { entry { n = 1 +",
    "machine m { var n: u8; state A; state B; choice C { if n >",
    "machine m { var n: u8; state A; state B; /* state C; }",
    "machine m { var n: u8; state A; state B; } state C;",
};

START_TEST(the_rest_of_a_machine_survives_an_error)
{
    const Compilation compilation = compile(broken[_i], NULL);
    ck_assert_ptr_null(compilation.machine);
    const Machine *machine = compilation.model.machine;
    ck_assert_ptr_nonnull(machine);
    ck_assert_uint_eq(machine->states.count, 3);
    ck_assert_str_eq(machine->states.items[2]->name, "B");
    ck_assert_str_eq(machine->fields.items[0]->slot.type->name, "u8");
}
END_TEST

START_TEST(every_name_refers_to_its_declaration)
{
    const Compilation compilation = compile("import \"lib.fsm\";\n"
                                            "machine m {\n"
                                            "    event go(n: u8); query q(): Side;\n"
                                            "    state Left = door(limit);\n"
                                            "    state Right = door(2) {\n"
                                            "        on go(k) if q() == Side.In\n"
                                            "            -> Left.Shut { beep(k + Left.count); }\n"
                                            "    }\n"
                                            "    action beep(n: u8);\n"
                                            "}\n",
                                            "const limit = 3; enum Side { In }\n"
                                            "submachine door(most: u8) {\n"
                                            "    var count: u8;\n"
                                            "    state Shut { entry { count = most; } }\n"
                                            "}\n");
    ck_assert_msg(compilation.machine != NULL, "%s", test_messages());
    Buffer list = {0};
    for (size_t i = 0; i < compilation.model.references.count; i++) {
        const Reference *reference = &compilation.model.references.items[i];
        buffer_printf(&list, "%s>%c%u:%s ", span_text(test_arena(), reference->use),
                      reference->declaration.source->path[0], span_line(reference->declaration),
                      span_text(test_arena(), reference->declaration));
    }
    ck_assert_str_eq(buffer_finish(&list, test_arena()),
                     "count>l3:count most>l2:most \"lib.fsm\">l1: Side>l1:Side door>l2:door "
                     "limit>l1:limit door>l2:door go>m3:go q>m3:q Side>l1:Side In>l1:In "
                     "Left>m4:Left Shut>l4:Shut beep>m9:beep k>m6:k Left>m4:Left count>l3:count ");
}
END_TEST

/* A leak outside the arena is LeakSanitizer's to find. */
START_TEST(each_call_starts_afresh)
{
    size_t first_size = 0;
    for (size_t round = 0; round < 50; round++) {
        Arena arena = {0};
        Diagnostics diagnostics = {.arena = &arena};
        compile_in(&arena, &diagnostics, broken[_i], NULL);
        ck_assert_uint_gt(diagnostics.records.count, 0);
        first_size = round == 0 ? arena.size : first_size;
        ck_assert_uint_le(arena.size, first_size + first_size / 10);
        arena_free(&arena);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_warning_is_a_record_with_its_check_as_code);
    tcase_add_loop_test(tests, an_error_has_the_code_of_its_stage, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, applying_a_fix_mends_the_fault, 0, COUNT_OF(mendable));
    tcase_add_loop_test(tests, the_rest_of_a_machine_survives_an_error, 0, COUNT_OF(broken));
    tcase_add_test(tests, every_name_refers_to_its_declaration);
    tcase_add_loop_test(tests, each_call_starts_afresh, 0, COUNT_OF(broken));
}
