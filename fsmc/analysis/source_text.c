#include "analysis/source_text.h"

#include "syntax/print.h"

#include <ctype.h>
#include <string.h>

void text_branch(Buffer *out, Arena *arena, const Machine *machine, const Transition *transition)
{
    const State *source = transition->source;
    const Reaction *reaction = transition->reaction;
    buffer_printf(out, "%s:", source->parent ? source->short_name : machine->name);
    if (source->kind != STATE_CHOICE) {
        buffer_printf(out, " %s", print_excerpt(arena, reaction->span));
    }
    if (transition->rank.source) {
        buffer_printf(out, " %s", print_excerpt(arena, transition->rank));
    } else if (transition != reaction->branches.items[0]) {
        buffer_add(out, " else");
    }
    if (transition->condition && reaction->kind != TRIGGER_WHEN) {
        buffer_printf(out, " if %s", print_excerpt(arena, transition->condition->span));
    }
}

void text_transition(Buffer *out, Arena *arena, const Machine *machine,
                     const Transition *transition)
{
    text_branch(out, arena, machine, transition);
    for (size_t i = 0; i < transition->targets.count; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : " -> ", transition->targets.items[i]->short_name);
    }
}

void text_assertion(Buffer *out, Arena *arena, const Machine *machine, const Assertion *assertion)
{
    const State *state = assertion->state;
    const char *claim = print_excerpt(arena, assertion->span);
    size_t length = strlen(claim);
    while (length > 0 && strchr("; ", claim[length - 1])) {
        length--;
    }
    buffer_printf(out, "%s: %.*s", state->parent ? state->short_name : machine->name, (int)length,
                  claim);
}

void text_doc(Buffer *out, const char *doc)
{
    buffer_add(out, doc ? " /// " : "");
    for (; doc && *doc != '\0'; doc++) {
        buffer_add_char(out, iscntrl((unsigned char)*doc) ? ' ' : *doc);
    }
}

void text_place(Buffer *out, Span span)
{
    buffer_printf(out, "%s:%u", span.source->path, span_position(span).line);
}
