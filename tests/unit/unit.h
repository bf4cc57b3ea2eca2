/* What every unit test program shares. A program defines add_tests; main() is in unit.c. */
#ifndef TESTS_UNIT_UNIT_H
#define TESTS_UNIT_UNIT_H

#include "base/diagnostics.h"
#include "model/machine.h"

#include <check.h>
#include <string.h>

void add_tests(TCase *tests);

/* Both are fresh for each test, and freed after it. */
Arena *test_arena(void);
Diagnostics *test_diagnostics(void);

/* All that test_diagnostics() has printed in this test. */
const char *test_messages(void);
/* A source named "test.fsm". */
const Source *test_source(const char *text);
/* Fails the test if the machine has errors. */
const Machine *test_machine(const char *text);

#define ck_assert_contains(text, part)                                                         \
    ck_assert_msg(strstr((text), (part)) != NULL, "\"%.1000s\" is not in \"%.2000s\"", (part), \
                  (text))

#endif
