/* Captions quote the source rather than print the model, so that they show the names of the
 * constants and defs that the author chose. */
#include "draw/caption.h"

#include "base/unicode.h"
#include "syntax/print.h"

#include <limits.h>
#include <string.h>

enum { PHRASE_LIMIT = 400, SCAN_LIMIT = 4096, STATEMENTS_SHOWN = 16 };

const char *shorten(Arena *arena, const char *text, size_t limit)
{
    if (strnlen(text, limit + 1) <= limit) {
        return text;
    }
    size_t length = limit;
    while (length > 0 && utf8_is_continuation(text[length])) {
        length--;
    }
    return arena_printf(arena, "%.*s…", (int)length, text);
}

const char *short_excerpt(Arena *arena, Span span)
{
    /* One span may be quoted for each branch and each use, so reading all of it would be quadratic.
     */
    bool cut = span.end - span.start > SCAN_LIMIT;
    if (cut) {
        span.end = span.start + SCAN_LIMIT;
    }
    const char *text = print_excerpt(arena, span);
    return shorten(arena, cut ? arena_printf(arena, "%s…", text) : text, PHRASE_LIMIT);
}

void steps_add(Arena *arena, StepNumbers **list, unsigned number)
{
    if (!*list) {
        *list = NEW(arena, StepNumbers);
    }
    StepNumbers *steps = *list;
    if (steps->count > 0 && steps->count <= STEPS_KEPT &&
        steps->first[steps->count - 1] == number) {
        return;
    }
    if (steps->count < STEPS_KEPT) {
        steps->first[steps->count] = number;
    }
    steps->count++;
}

const char *steps_text(Arena *arena, const StepNumbers *steps)
{
    if (!steps) {
        return NULL;
    }
    Buffer text = {0};
    buffer_add(&text, steps->count == 1 ? "step" : "steps");
    for (size_t i = 0; i < steps->count && i < STEPS_KEPT; i++) {
        buffer_printf(&text, "%s %u", i > 0 ? "," : "", steps->first[i]);
    }
    if (steps->count > STEPS_KEPT) {
        buffer_add(&text, ", …");
    }
    return buffer_finish(&text, arena);
}

void caption_add(Arena *arena, Caption *caption, const char *phrase)
{
    /* Looser than an excerpt's limit, so that a guard which was cut keeps its closing bracket. */
    const char *text = shorten(arena, phrase, (size_t)PHRASE_LIMIT + 32);
    PUSH(arena, caption->phrases,
         text == phrase ? arena_copy_text(arena, text, strlen(text)) : text);
}

/* The events' own names, since in a submachine the source names only a parameter. */
static const char *events_text(Arena *arena, const Reaction *reaction)
{
    Buffer text = {0};
    for (size_t i = 0; i < reaction->events.count && text.length <= PHRASE_LIMIT; i++) {
        buffer_add(&text, i > 0 ? ", " : "");
        buffer_add(&text, shorten(arena, reaction->events.items[i]->name, PHRASE_LIMIT));
        if (text.length > PHRASE_LIMIT && i + 1 < reaction->events.count) {
            buffer_add(&text, ", …");
        }
    }
    if (reaction->events.count == 1) {
        const char *arguments = strchr(short_excerpt(arena, reaction->span), '(');
        buffer_add(&text, arguments ? arguments : "");
    }
    return buffer_finish(&text, arena);
}

static const char *trigger_text(Arena *arena, const Reaction *reaction, unsigned priority)
{
    const char *trigger = reaction->kind == TRIGGER_EVENT ? events_text(arena, reaction)
                                                          : short_excerpt(arena, reaction->span);
    return priority > 0 ? arena_printf(arena, "%u: %s", priority, trigger) : trigger;
}

static const char *guard_text(Arena *arena, const Reaction *reaction, size_t branch)
{
    const Expr *guard = reaction->branches.items[branch]->guard;
    if (!guard) {
        return "[else]";
    }
    /* With two or more "else if"s, the words alone would not give their order. */
    const char *lead = branch > 0 ? "else if " : "";
    if (reaction->branches.count > 2 && reaction->branches.items[2]->guard) {
        lead = arena_printf(arena, "%zu: ", branch + 1);
    }
    return arena_printf(arena, "[%s%s]", lead, short_excerpt(arena, guard->span));
}

void caption_add_condition(Arena *arena, Caption *caption, const Reaction *reaction, size_t branch,
                           unsigned priority)
{
    const Transition *transition = reaction->branches.items[branch];
    Arena scratch = {0};
    if (transition->source->kind != STATE_CHOICE) {
        caption_add(arena, caption, trigger_text(&scratch, reaction, priority));
    }
    if (reaction->kind != TRIGGER_WHEN && (transition->guard || branch > 0)) {
        caption_add(arena, caption, guard_text(&scratch, reaction, branch));
    }
    arena_free(&scratch);
}

static const char *statement_text(Arena *arena, const Statement *statement)
{
    const char *text = short_excerpt(arena, statement->span);
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ';' || text[length - 1] == ' ')) {
        length--;
    }
    if (statement->kind == STATEMENT_ACTION && statement->arguments.count == 0) {
        length = strcspn(text, " (");
    }
    return arena_copy_text(arena, text, length);
}

void caption_add_effect(Arena *arena, Caption *caption, const Block *effect)
{
    Arena scratch = {0};
    for (size_t i = 0; i < effect->count && i < STATEMENTS_SHOWN; i++) {
        const Statement *statement = effect->items[i];
        bool needs_semicolon = i + 1 < effect->count && statement->kind != STATEMENT_IF;
        caption_add(arena, caption,
                    arena_printf(&scratch, "%s%s%s", i == 0 ? "/ " : "",
                                 statement_text(&scratch, statement), needs_semicolon ? ";" : ""));
    }
    if (effect->count > STATEMENTS_SHOWN) {
        caption_add(arena, caption,
                    arena_printf(&scratch, "… %zu more", effect->count - STATEMENTS_SHOWN));
    }
    arena_free(&scratch);
}

/* A break reads best before a logical operator or after a statement, and outside parentheses. */
static int break_cost(const char *blank, int depth)
{
    bool natural = strncmp(blank, " && ", 4) == 0 || strncmp(blank, " || ", 4) == 0 ||
                   strncmp(blank, " else ", 6) == 0 || strncmp(blank, " for ", 5) == 0 ||
                   (strchr(";{", blank[-1]) && blank[1] != '}');
    if (natural) {
        return 2 * depth;
    }
    return 2 * depth + (blank[-1] == ',' ? 2 : 3);
}

/* How much of a phrase goes on one row. */
static size_t row_length(const char *phrase, size_t width)
{
    size_t length = strlen(phrase);
    if (length <= width) {
        return length;
    }
    size_t best = length;
    int best_cost = INT_MAX;
    int depth = 0;
    for (size_t i = 0; i < length && (i <= width || best == length); i++) {
        depth += (phrase[i] == '(') - (phrase[i] == ')');
        if (phrase[i] != ' ' || i <= width / 4) {
            continue;
        }
        int cost = break_cost(phrase + i, depth);
        if (cost <= best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

TextList caption_rows(Arena *arena, const Caption *caption, size_t width)
{
    TextList rows = {0};
    for (size_t i = 0; i < caption->phrases.count; i++) {
        const char *phrase = caption->phrases.items[i];
        const char **last = rows.count > 0 ? &rows.items[rows.count - 1] : NULL;
        bool fits = last && strlen(*last) + 1 + strlen(phrase) <= width;
        bool would_strand_a_word = last && strlen(*last) <= width / 4 && strlen(phrase) > width;
        if (fits || would_strand_a_word) {
            const char *joined = arena_printf(arena, "%s %s", *last, phrase);
            size_t length = row_length(joined, width);
            *last = arena_copy_text(arena, joined, length);
            phrase = joined + length + strspn(joined + length, " ");
        }
        while (*phrase != '\0') {
            size_t length = row_length(phrase, width);
            PUSH(arena, rows, arena_copy_text(arena, phrase, length));
            phrase += length + strspn(phrase + length, " ");
        }
    }
    return rows;
}
