#include "draw/quote.h"

#include "analysis/interval.h"
#include "analysis/value_text.h"
#include "base/map.h"
#include "base/unicode.h"
#include "syntax/print.h"

#include <string.h>

/* One span may be quoted for each branch and each use, so reading all of it would be quadratic. */
enum { SCAN_LIMIT = 4096 };

enum { NAME_LIMIT = 80, VALUES_KEPT = 16 };

Quoter quoter_new(Arena *arena, const Machine *machine)
{
    return (Quoter){.arena = arena,
                    .machine = machine,
                    .mentions = NEW_ARRAY(arena, Mention *, machine->states.count)};
}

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

static int compare_mentions(const void *left, const void *right)
{
    const Mention *a = left;
    const Mention *b = right;
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

/* A run of one scope's mentions, in the order of their places. */
typedef struct MentionRange {
    const Mention *items;
    size_t count;
} MentionRange;

static MentionRange mentions_from(Quoter *quoter, const State *scope, uint32_t start)
{
    const size_t count = scope->mentions.count;
    if (count == 0) {
        return (MentionRange){0};
    }
    Mention **sorted = &quoter->mentions[scope->index];
    if (!*sorted) {
        *sorted = NEW_ARRAY(quoter->arena, Mention, count);
        memcpy(*sorted, scope->mentions.items, count * sizeof(Mention));
        qsort(*sorted, count, sizeof(Mention), compare_mentions);
    }
    size_t first = 0;
    for (size_t end = count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if ((*sorted)[middle].span.start < start) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return (MentionRange){*sorted + first, count - first};
}

static bool all_uses_agree(Quoter *quoter, const Mention *mention)
{
    const Expr *constant = mention->constant;
    for (size_t i = 0; i < quoter->uses.count; i++) {
        const MentionRange rest = mentions_from(quoter, quoter->uses.items[i], mention->span.start);
        const Expr *other = rest.count > 0 && rest.items->span.start == mention->span.start
                                ? rest.items->constant
                                : NULL;
        if (!other || other->type != constant->type ||
            !same_value(constant->type, constant->value, other->value)) {
            return false;
        }
    }
    return true;
}

static const char *equation(Arena *arena, const Machine *machine, const char *name,
                            const Type *type, Value value)
{
    Buffer text = {0};
    buffer_printf(&text, "%s = ", shorten(arena, name, NAME_LIMIT));
    text_value(&text, machine, type, value, NOTATION_SCRIPT);
    return shorten(arena, buffer_finish(&text, arena), QUOTE_LIMIT);
}

static void add_value(Quoter *quoter, Arena *scratch, const Mention *mention, TextList *notes)
{
    if (notes->count == VALUES_KEPT) {
        return;
    }
    const char *name = print_excerpt(scratch, mention->span);
    name += strspn(name, "( ");
    name = arena_copy_text(scratch, name, strcspn(name, ")"));
    const char *text =
        equation(scratch, quoter->machine, name, mention->constant->type, mention->constant->value);
    for (size_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i], text) == 0) {
            return;
        }
    }
    PUSH(quoter->arena, *notes, arena_copy_text(quoter->arena, text, strlen(text)));
}

/* An excerpt drops the blanks and comments at its ends. Beside an event's name they are a blank. */
static void add_part(Buffer *line, Arena *scratch, Span part, bool precedes_name)
{
    if (part.start == part.end) {
        return;
    }
    const char *source = part.source->text;
    const bool leads = line->length > 0 && strchr(" \t\n/", source[part.start]);
    const bool trails = precedes_name && strchr(" \t\n/", source[part.end - 1]);
    buffer_printf(line, "%s%s%s", leads ? " " : "", print_excerpt(scratch, part),
                  trails ? " " : "");
}

const char *quote_source(Quoter *quoter, Arena *scratch, const State *state, Span span,
                         TextList *notes)
{
    if (!span.source) {
        return "";
    }
    const State *scope = state;
    while (scope->parent && !is_in_definition(scope, span)) {
        scope = scope->parent;
    }
    const bool cut = span.end - span.start > SCAN_LIMIT;
    if (cut) {
        span.end = span.start + SCAN_LIMIT;
    }

    Buffer line = {0};
    const bool for_all_uses = scope == quoter->definition;
    const MentionRange mentions = mentions_from(quoter, scope, span.start);
    for (size_t i = 0;
         i < mentions.count && mentions.items[i].span.end <= span.end && line.length <= QUOTE_LIMIT;
         i++) {
        const Mention *mention = &mentions.items[i];
        if (mention->constant && (!for_all_uses || all_uses_agree(quoter, mention))) {
            add_value(quoter, scratch, mention, notes);
        } else if (mention->event && !for_all_uses && mention->span.start >= span.start) {
            add_part(&line, scratch, (Span){span.source, span.start, mention->span.start}, true);
            buffer_add(&line, shorten(scratch, mention->event->name, QUOTE_LIMIT));
            span.start = mention->span.end;
        }
    }
    add_part(&line, scratch, span, false);
    buffer_add(&line, cut ? "…" : "");
    return shorten(scratch, buffer_finish(&line, scratch), QUOTE_LIMIT);
}

const char *quote_signature(Arena *arena, const State *use)
{
    const char *text = print_excerpt(arena, use->definition);
    const char *parameters = text + strcspn(text, "({");
    int length = (int)strcspn(parameters, "{");
    length -= length > 0 && parameters[length - 1] == ' ';
    return shorten(
        arena, arena_printf(arena, "%.*s%.*s", (int)strcspn(text, " "), text, length, parameters),
        QUOTE_LIMIT);
}

/* The consts that one declaration gives in the uses of its submachine. */
typedef struct ConstantFamily {
    const Constant *first;
    bool differs;
} ConstantFamily;

static ConstantFamily *family_of(Arena *arena, Map *families, const Constant *constant)
{
    const char *key = arena_printf(arena, "%p:%lu", (const void *)constant->span.source,
                                   (unsigned long)constant->span.start);
    ConstantFamily *family = map_get(families, key);
    if (!family) {
        family = NEW(arena, ConstantFamily);
        family->first = constant;
        map_put(families, arena, key, family);
    }
    return family;
}

TextList quote_constants(Arena *arena, const Machine *machine)
{
    Map families = {0};
    for (size_t i = 0; i < machine->constants.count; i++) {
        const Constant *constant = machine->constants.items[i];
        ConstantFamily *family = family_of(arena, &families, constant);
        family->differs |= constant->type != family->first->type ||
                           !same_value(constant->type, constant->value, family->first->value);
    }
    TextList rows = {0};
    for (size_t i = 0; i < machine->constants.count; i++) {
        const Constant *constant = machine->constants.items[i];
        const ConstantFamily *family = family_of(arena, &families, constant);
        const char *name = constant->name;
        if (!family->differs && constant != family->first) {
            continue;
        }
        if (!family->differs && constant->owner && constant->owner->submachine) {
            name = arena_printf(arena, "%s%s", constant->owner->submachine, strrchr(name, '.'));
        }
        PUSH(arena, rows, equation(arena, machine, name, constant->type, constant->value));
    }
    return rows;
}
