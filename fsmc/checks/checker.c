/* Reporting, and the questions about a machine that several checks ask. */
#include "checks/checker.h"

#include "base/buffer.h"

#include <string.h>

void checker_init(Checker *checker, Arena *arena, Diagnostics *diagnostics, const Machine *machine)
{
    *checker = (Checker){
        .arena = arena,
        .diagnostics = diagnostics,
        .machine = machine,
        .logic = {.arena = arena},
        .guards = NEW_ARRAY(arena, const Formula *, machine->transitions.count),
        .whens = NEW_ARRAY(arena, TransitionList, machine->states.count),
        .names_self = NEW_ARRAY(arena, bool, machine->functions.count),
    };
    for (size_t i = 0; i < machine->functions.count; i++) {
        const char *body = machine->functions.items[i]->code.text;
        checker->names_self[i] = body && strstr(body, "self");
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (transition->reaction->kind == TRIGGER_WHEN) {
            PUSH(arena, checker->whens[transition->source->index], transition);
        }
    }
}

void checker_begin(Checker *checker, const char *check)
{
    checker->check = check;
    checker->logic.work = 0;
}

void warn(const Checker *checker, Span span, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_warning(checker->diagnostics, checker->check, span, "%s", buffer_text(&message));
    buffer_free(&message);
}

void note(const Checker *checker, Span span, const char *text)
{
    report_note(checker->diagnostics, span, "%s", text);
}

void suggest(const Checker *checker, const char *text)
{
    note(checker, (Span){0}, text);
}

typedef struct Copies {
    size_t count;
    size_t faulty;
    const char *check; /* that found them faulty */
} Copies;

static Copies *copies_at(Checker *checker, Span span)
{
    char key[64];
    snprintf(key, sizeof key, "%p:%lu", (const void *)span.source, (unsigned long)span.start);
    Copies *copies = map_get(&checker->copies, key);
    if (!copies) {
        copies = NEW(checker->arena, Copies);
        map_put(&checker->copies, checker->arena, arena_printf(checker->arena, "%s", key), copies);
    }
    return copies;
}

/* Only what lies in a use can have copies. */
static void count_copies(Checker *checker)
{
    const Machine *machine = checker->machine;
    bool has_uses = false;
    for (size_t i = 0; i < machine->states.count; i++) {
        has_uses |= machine->states.items[i]->submachine != NULL;
    }
    for (size_t i = 0; has_uses && i < machine->states.count; i++) {
        copies_at(checker, machine->states.items[i]->span)->count++;
    }
    for (size_t i = 0; has_uses && i < machine->transitions.count; i++) {
        copies_at(checker, machine->transitions.items[i]->span)->count++;
    }
    for (size_t i = 0; has_uses && i < machine->declarations.count; i++) {
        copies_at(checker, machine->declarations.items[i].name.span)->count++;
    }
    checker->copies_counted = true;
}

bool is_faulty_in_every_use(Checker *checker, Span span)
{
    if (!checker->copies_counted) {
        count_copies(checker);
    }
    if (checker->copies.count == 0) {
        return true;
    }
    Copies *copies = copies_at(checker, span);
    copies->faulty = copies->check == checker->check ? copies->faulty + 1 : 1;
    copies->check = checker->check;
    return copies->faulty == copies->count;
}

const Formula *guard_of(Checker *checker, const Transition *transition)
{
    const Formula **guard = &checker->guards[transition->index];
    if (!*guard) {
        *guard = formula_of(&checker->logic, transition->guard);
    }
    return *guard;
}

Span transition_place(const Transition *transition)
{
    const Reaction *reaction = transition->reaction;
    if (reaction->branches.items[0] == transition && transition->source->kind != STATE_CHOICE) {
        return reaction->span;
    }
    return transition->condition ? transition->condition->span : transition->span;
}

const State *default_leaf(const State *state)
{
    while (state->kind == STATE_PLAIN && state->initial) {
        state = state->initial->targets.items[0];
    }
    return state;
}

const State *widest_exit(const Transition *transition)
{
    const State *widest = transition->source;
    for (const State *s = transition->source; s != transition->domain; s = s->parent) {
        if (s->kind == STATE_PARALLEL) {
            widest = s;
        }
    }
    return widest;
}

bool is_held_in(const Transition *when, const State *state)
{
    for (size_t i = 0; i < when->held_by.count; i++) {
        if (states_exclude(when->held_by.items[i], state)) {
            return false;
        }
    }
    return when->held_by.count > 0;
}

void visit_step(const Transition *transition, const State *from,
                void (*visit)(void *context, const Block *block), void *context)
{
    visit(context, &transition->effect);
    if (transition->targets.count == 0) {
        return;
    }
    for (const State *left = from; left != transition->domain; left = left->parent) {
        visit(context, &left->exit);
    }
    const State *target = transition->targets.items[0];
    for (const State *entered = default_leaf(target); entered != transition->domain;
         entered = entered->parent) {
        visit(context, &entered->entry);
        if (entered->initial && state_contains(target, entered)) {
            visit(context, &entered->initial->effect);
        }
    }
}
