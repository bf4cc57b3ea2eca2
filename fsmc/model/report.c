/* Errors, and the limits that keep an expanded machine small enough for every later pass. */
#include "base/buffer.h"
#include "model/builder.h"

/* Each use of a submachine is checked afresh, so the work grows with the text that uses stand for,
 * even where it makes few states. The names that expansion makes count too. */
enum { EXPANDED_MIB_LIMIT = 32 };

void finish_errors(Builder *builder)
{
    const Scope *use = builder->unexplained_use;
    builder->unexplained_use = NULL;
    if (use != NULL && use->state->item->submachine.span.source != NULL) {
        report_note(builder->diagnostics, use->state->item->head, "in this use of %s '%s'",
                    definition_noun(use), use->submachine->name.text);
    }
}

/* Where the tree has holes, only an error within code can be believed, and only on a line that had
 * no syntax error. Any other may be about what is missing. */
static bool may_stem_from_hole(const Builder *builder, Span span)
{
    const Diagnostics *diagnostics = builder->diagnostics;
    bool doubtful = builder->has_holes && builder->code_depth == 0;
    for (size_t i = 0; builder->has_holes && !doubtful && i < diagnostics->records.count; i++) {
        const Diagnostic *other = diagnostics->records.items[i];
        doubtful = strcmp(other->code, "syntax") == 0 && other->span.source == span.source &&
                   span_line(other->span) >= span_line(span) &&
                   span_line(other->span) <= span_line((Span){span.source, span.end, span.end});
    }
    return doubtful;
}

void refuse(const Site *site, Span span, const char *format, ...)
{
    Builder *builder = site->builder;
    finish_errors(builder);
    if (may_stem_from_hole(builder, span)) {
        builder->diagnostics->muted = true;
        return;
    }
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);

    report_error(builder->diagnostics, span, "%s", buffer_text(&message));
    buffer_free(&message);
    if (site->scope != NULL && site->scope->submachine != NULL) {
        builder->unexplained_use = site->scope;
    }
    if (diagnostics_full(builder->diagnostics)) {
        builder->budget->exhausted = true;
    }
}

void advise(const Site *site, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_note(site->builder->diagnostics, (Span){0}, "%s", buffer_text(&message));
    buffer_free(&message);
}

bool error_was_shown(const Site *site)
{
    return !site->builder->diagnostics->muted;
}

bool spend_weight(const Site *site, Span span, size_t weight)
{
    Budget *budget = site->builder->budget;
    budget->weight += weight;
    if (!budget->exhausted && budget->weight > MACHINE_WEIGHT_LIMIT) {
        refuse(site, span,
               "the machine has more than %d operators, operands, statements and targets",
               MACHINE_WEIGHT_LIMIT);
        advise(site, "each use of a def, a submachine or its parameter counts as a full copy");
        budget->exhausted = true;
    }
    return !budget->exhausted;
}

bool spend_text(const Site *site, Span span, size_t bytes)
{
    Budget *budget = site->builder->budget;
    budget->text += bytes;
    if (!budget->exhausted && budget->text > (size_t)EXPANDED_MIB_LIMIT * 1024 * 1024) {
        refuse(site, span, "submachines and full names expand to more than %d MiB of text",
               EXPANDED_MIB_LIMIT);
        budget->exhausted = true;
    }
    return !budget->exhausted;
}

bool check_count(const Site *site, Span span, size_t count, const char *things)
{
    Budget *budget = site->builder->budget;
    if (!budget->exhausted && count > MACHINE_SIZE_LIMIT) {
        refuse(site, span, "the machine has more than %d %s", MACHINE_SIZE_LIMIT, things);
        budget->exhausted = true;
    }
    return !budget->exhausted;
}

bool check_arity(const Site *site, Span span, const char *name, size_t wanted, size_t given)
{
    if (wanted != given) {
        refuse(site, span, "'%s' takes %zu argument%s, not %zu", name, wanted,
               wanted == 1 ? "" : "s", given);
    }
    return wanted == given;
}

const char *path_text(Arena *arena, const Path *path, size_t names)
{
    if (names == 1) {
        return path->names.items[0].text;
    }
    Buffer text = {0};
    for (size_t i = 0; i < names; i++) {
        buffer_add(&text, i > 0 ? "." : "");
        buffer_add(&text, path->names.items[i].text);
    }
    return buffer_finish(&text, arena);
}
