/* Two `when`s that lead from one state to another and back, and that the same values make true. The
 * machine then changes its mind at every tick. */
#include "checks/checker.h"

/* Adds what makes a `when` the one that the poll takes while `state` is active: each that is polled
 * before it fails, unless that one holds its choice in an outer state. */
static void claim_taken(Checker *checker, Claims *claims, const Transition *when,
                        const State *state)
{
    claims->situation = (Situation){{state}};
    add_claim(claims, guard_of(checker, when), true);
    size_t looked_at = 0;
    for (const State *outer = when->source; outer; outer = outer->parent) {
        const TransitionList *whens = &checker->whens[outer->index];
        for (size_t i = 0; i < whens->count && whens->items[i] != when; i++) {
            claims->overflowed |= ++looked_at > MOST_RIVALS;
            if (claims->overflowed)
                return;
            if (outer == when->source || !is_held_in(whens->items[i], state))
                add_claim(claims, guard_of(checker, whens->items[i]), false);
        }
    }
}

/* Whether a step may change what the two conditions read. */
typedef struct Interference {
    Logic *logic;
    const Expr *conditions[2];
    bool found;
} Interference;

/* A NULL field stands for whatever a query reads. */
static bool reads(const Expr *expr, const Field *field)
{
    if (field ? expr->kind == EXPR_FIELD && expr->field == field : expr->kind == EXPR_QUERY)
        return true;
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (reads(expr->operands.items[i], field))
            return true;
    }
    return false;
}

static void look_for_interference(void *context, const Block *block)
{
    Interference *look = context;
    const Expr *a = look->conditions[0];
    const Expr *b = look->conditions[1];
    for (size_t i = 0; i < block->count && !look->found; i++) {
        const Statement *statement = block->items[i];
        if (!spend_work(look->logic, (size_t)a->weight + b->weight)) {
            look->found = true;
        } else if (statement->kind == STATEMENT_IF) {
            look_for_interference(look, &statement->then);
            look_for_interference(look, &statement->otherwise);
        } else if (statement->kind == STATEMENT_ASSIGN || statement->kind == STATEMENT_ACTION) {
            look->found = reads(a, statement->field) || reads(b, statement->field);
        } else {
            look->found = statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_SEND;
        }
    }
}

static bool is_immediate(const Transition *when)
{
    return !when->reaction->duration && when->targets.count == 1;
}

static bool undoes(Checker *checker, const Transition *there, const Transition *back)
{
    const State *away = default_leaf(there->targets.items[0]);
    const State *home = default_leaf(back->targets.items[0]);
    if (!is_immediate(back) || !state_contains(there->source, home) || is_held_in(back, away))
        return false;
    /* Such a pair is met from both ends. */
    if (!state_contains(back->source, home) && back->index < there->index)
        return false;

    Claims claims;
    claims_begin(&claims, (Situation){0});
    claim_taken(checker, &claims, there, home);
    claim_taken(checker, &claims, back, away);
    if (!surely_possible(&checker->logic, &claims))
        return false;
    Interference look = {&checker->logic, {there->guard, back->guard}, false};
    visit_step(there, home, look_for_interference, &look);
    visit_step(back, away, look_for_interference, &look);
    return !look.found;
}

static const Transition *find_way_back(Checker *checker, const Transition *there)
{
    const State *away = default_leaf(there->targets.items[0]);
    size_t looked_at = 0;
    if (state_contains(there->source, away) || away->kind == STATE_CHOICE)
        return NULL;
    for (const State *outer = away; outer; outer = outer->parent) {
        const TransitionList *whens = &checker->whens[outer->index];
        for (size_t i = 0; i < whens->count && looked_at < MOST_RIVALS; i++, looked_at++) {
            if (undoes(checker, there, whens->items[i]))
                return whens->items[i];
        }
    }
    return NULL;
}

void check_dithering(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *there = checker->machine->transitions.items[i];
        if (there->reaction->kind != TRIGGER_WHEN || !is_immediate(there))
            continue;
        const Transition *back = find_way_back(checker, there);
        if (back && is_faulty_in_every_use(checker, there->span)) {
            warn(checker, transition_place(there),
                 "the machine can flip between '%s' and '%s' at every tick", there->source->name,
                 there->targets.items[0]->name);
            note(checker, transition_place(back),
                 "this leads back, and can be true at the same time");
            suggest(checker, "make the two conditions exclude each other, or give one a 'for'");
        }
    }
}
