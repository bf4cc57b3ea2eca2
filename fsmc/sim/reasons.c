#include "sim/reasons.h"

#include "analysis/source_text.h"

static const char *describe(const Consideration *thought)
{
    switch (thought->outcome) {
    case OUTCOME_HELD:
        return "it is true, but its targets are active already";
    case OUTCOME_LOST:
        return "a transition in another region leaves the same states, and has priority";
    case OUTCOME_FALSE:
    case OUTCOME_RANKED:
        return thought->values ? thought->values : "it is false";
    case OUTCOME_SELECTED:
        break;
    }
    return NULL;
}

const char *reasons_add(Reasons *reasons, const Consideration *thought)
{
    const Transition *transition = thought->transition;
    const char *reason = describe(thought);
    if (!reason) {
        return NULL;
    }
    const bool is_rank = thought->outcome == OUTCOME_RANKED;
    Buffer text = {0};
    buffer_add(&text, is_rank ? "rank " : "skip ");
    (is_rank ? text_transition : text_branch)(&text, &reasons->arena, reasons->machine, transition);
    buffer_printf(&text, ": %s (", reason);
    const Span place = transition->span.source ? transition->span : transition->reaction->span;
    if (place.source == reasons->machine->span.source) {
        buffer_printf(&text, "line %u", span_line(place));
    } else {
        text_place(&text, place);
    }
    buffer_add_char(&text, ')');
    if (map_get(&reasons->given, buffer_text(&text))) {
        buffer_free(&text);
        return NULL;
    }
    char *line = buffer_finish(&text, &reasons->arena);
    map_put(&reasons->given, &reasons->arena, line, line);
    return line;
}

void reasons_clear(Reasons *reasons)
{
    reasons->given = (Map){0};
    arena_free(&reasons->arena);
}
