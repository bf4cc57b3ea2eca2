/* Checks claims and assumptions. */
#include "model/builder.h"

Assertion *check_claim(const Site *site, AssertionKind kind, const ExprNode *claim, const char *doc,
                       Span span)
{
    Machine *machine = site->builder->machine;
    Site claiming = *site;
    claiming.no_random = kind == ASSERT_ASSUME ? "an assumption" : "an assertion";
    Assertion *assertion = NEW(site->builder->arena, Assertion);
    *assertion = (Assertion){.kind = kind,
                             .state = site->owner,
                             .claim = check_condition(&claiming, claim),
                             .doc = doc,
                             .span = span};
    note_needs(site, assertion->claim, STOPWATCH_FOR_CLAIMS);
    if (kind == ASSERT_ASSUME) {
        assertion->index = machine->assumptions.count;
        PUSH(site->builder->arena, machine->assumptions, assertion);
    } else {
        assertion->index = machine->assertions.count;
        PUSH(site->builder->arena, machine->assertions, assertion);
    }
    return assertion;
}

void check_assertion(const Site *site, const Item *item, AssertionKind kind)
{
    Assertion *assertion = check_claim(site, kind, item->value, item->doc, item->span);
    if (kind == ASSERT_WITHIN) {
        assertion->deadline =
            require_constant(site, check_duration(site, item->deadline), "a deadline", NULL)
                ->value.integer;
    }
}
