#include "draw/caption.h"

#include "analysis/walk.h"
#include "base/buffer.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { STATEMENTS_SHOWN = 16, DOC_LIMIT = 1000, TOOLTIP_LIMIT = 3000 };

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
    /* Looser than a quotation's limit, so that a guard which was cut keeps its closing bracket. */
    const char *text = shorten(arena, phrase, (size_t)QUOTE_LIMIT + 32);
    PUSH(arena, caption->phrases,
         text == phrase ? arena_copy_text(arena, text, strlen(text)) : text);
}

/* With two or more "else if"s, the words alone would not give their order. */
static const char *guard_lead(Arena *arena, const Reaction *reaction, size_t branch)
{
    if (reaction->branches.items[branch]->rank.source) {
        return ""; /* weights and scores have no order */
    }
    if (reaction->branches.count > 2 && reaction->branches.items[2]->condition) {
        return arena_printf(arena, "%zu: ", branch + 1);
    }
    return branch > 0 ? "else if " : "";
}

void caption_add_condition(Quoter *quoter, Caption *caption, const Reaction *reaction,
                           size_t branch, unsigned priority)
{
    const Transition *transition = reaction->branches.items[branch];
    const State *source = transition->source;
    Arena scratch = {0};
    if (source->kind != STATE_CHOICE) {
        const char *trigger =
            quote_source(quoter, &scratch, source, reaction->span, &caption->notes);
        if (reaction->kind == TRIGGER_EVENT && strncmp(trigger, "on", strlen("on")) == 0) {
            trigger += strlen("on");
            trigger += *trigger == ' ';
        }
        trigger = reaction->is_wildcard ? "* (any event)" : trigger; /* a star alone is a speck */
        caption_add(quoter->arena, caption,
                    priority > 0 ? arena_printf(&scratch, "%u: %s", priority, trigger) : trigger);
    }
    if (transition->rank.source) {
        caption_add(quoter->arena, caption,
                    quote_source(quoter, &scratch, source, transition->rank, &caption->notes));
    }
    if (reaction->kind != TRIGGER_WHEN && transition->condition) {
        const char *guard =
            quote_source(quoter, &scratch, source, transition->condition->span, &caption->notes);
        caption_add(
            quoter->arena, caption,
            arena_printf(&scratch, "[%s%s]", guard_lead(&scratch, reaction, branch), guard));
    } else if (branch > 0 && !transition->rank.source) {
        caption_add(quoter->arena, caption, "[else]");
    }
    arena_free(&scratch);
}

/* A statement goes without its semicolon, and an action without an empty pair of parentheses. */
static int shown_length(const char *text)
{
    size_t name = 0;
    while (isalnum((unsigned char)text[name]) || text[name] == '_') {
        name++;
    }
    if (text[name + strspn(text + name, "( );")] == '\0') {
        return (int)name;
    }
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ';' || text[length - 1] == ' ')) {
        length--;
    }
    return (int)length;
}

const char *claim_note(Quoter *quoter, const Assertion *claim)
{
    Arena scratch = {0};
    TextList values = {0};
    const char *text = quote_source(quoter, &scratch, claim->state, claim->span, &values);
    const char *note = arena_printf(quoter->arena, "%.*s: %s", shown_length(text), text,
                                    shorten(&scratch, claim->doc, QUOTE_LIMIT));
    arena_free(&scratch);
    return note;
}

typedef struct ClaimNoter {
    Walker walker;
    Quoter *quoter;
    TextList *notes;
} ClaimNoter;

static void note_claim(Walker *walker, const Statement *statement)
{
    const ClaimNoter *noter = (const ClaimNoter *)walker;
    if (statement->kind == STATEMENT_ASSERT && statement->assertion->doc) {
        PUSH(noter->quoter->arena, *noter->notes, claim_note(noter->quoter, statement->assertion));
    }
}

void caption_add_effect(Quoter *quoter, Caption *caption, const State *state, const Block *effect)
{
    Arena scratch = {0};
    Block written = {0};
    for (size_t i = 0; i < effect->count; i++) {
        if (effect->items[i]->span.source) {
            PUSH(&scratch, written, effect->items[i]);
        }
    }
    for (size_t i = 0; i < written.count && i < STATEMENTS_SHOWN; i++) {
        const Span span = written.items[i]->span;
        const char *text = quote_source(quoter, &scratch, state, span, &caption->notes);
        bool needs_semicolon = i + 1 < written.count && span.source->text[span.end - 1] != '}';
        caption_add(quoter->arena, caption,
                    arena_printf(&scratch, "%s%.*s%s", i == 0 ? "/ " : "", shown_length(text), text,
                                 needs_semicolon ? ";" : ""));
    }
    if (written.count > STATEMENTS_SHOWN) {
        caption_add(quoter->arena, caption,
                    arena_printf(&scratch, "… %zu more", written.count - STATEMENTS_SHOWN));
    }
    ClaimNoter noter = {{.statement = note_claim}, quoter, &caption->notes};
    walk_block(&noter.walker, effect);
    arena_free(&scratch);
}

void caption_add_connection(Quoter *quoter, Caption *caption, const State *use, Span connection)
{
    Arena scratch = {0};
    const char *text = quote_source(quoter, &scratch, use, connection, &caption->notes);
    caption_add(quoter->arena, caption, arena_printf(&scratch, "%.*s", shown_length(text), text));
    arena_free(&scratch);
}

static bool has_line(const char *text, const char *line)
{
    const size_t length = strlen(line);
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        if (strncmp(end + 1, line, length) == 0 && strchr("\n", end[1 + length])) {
            return true;
        }
    }
    return false;
}

const char *tooltip_text(Arena *arena, const char *heading, const char *doc,
                         const Caption *captions, size_t count)
{
    Buffer text = {0};
    buffer_add(&text, heading);
    if (doc) {
        buffer_printf(&text, "\n%s", shorten(arena, doc, DOC_LIMIT));
    }
    for (size_t i = 0; i < count; i++) {
        const TextList *notes = &captions[i].notes;
        for (size_t j = 0; j < notes->count && text.length <= TOOLTIP_LIMIT; j++) {
            if (!has_line(buffer_text(&text), notes->items[j])) {
                buffer_printf(&text, "\n%s", notes->items[j]);
            }
        }
    }
    return shorten(arena, buffer_finish(&text, arena), TOOLTIP_LIMIT);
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
