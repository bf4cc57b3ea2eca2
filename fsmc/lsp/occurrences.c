/* Most occurrences are the model's references. The rest are found in the text: names in C bodies,
 * and names on lines that an error kept from being checked. */
#include "lsp/occurrences.h"

#include "syntax/grammar.h"

#include <ctype.h>

const char *place_key(Snapshot *snapshot, Span span)
{
    return arena_printf(snapshot->arena, "%p:%u:%u", (void *)file_of(snapshot, span),
                        (unsigned)span.start, (unsigned)span.end);
}

static void add(NameIndex *index, const Unit *unit, Span span, Span declaration,
                Provenance provenance)
{
    PUSH(index->snapshot->arena, index->occurrences,
         ((Occurrence){span, declaration, provenance, unit}));
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

/* A word, a comment, a literal, "->", or else one character. */
static size_t c_token_length(const char *text)
{
    if (text[0] == '"' || text[0] == '\'') {
        size_t end = 1;
        while (text[end] != '\0' && text[end] != text[0]) {
            end += text[end] == '\\' && text[end + 1] != '\0' ? 2 : 1;
        }
        return end + (text[end] != '\0');
    }
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end != NULL ? (size_t)(end + 2 - text) : strlen(text);
    }
    if (strncmp(text, "//", 2) == 0) {
        return strcspn(text, "\n");
    }
    return strncmp(text, "->", 2) == 0 ? 2 : word_length(text) > 0 ? word_length(text) : 1;
}

static Span find_parameter(const Item *function, const char *name)
{
    for (size_t i = 0; i < function->slots.count; i++) {
        if (strcmp(function->slots.items[i].name.text, name) == 0) {
            return function->slots.items[i].name.span;
        }
    }
    return (Span){0};
}

static void add_c_body(NameIndex *index, const Unit *unit, const Item *function, const Map *fields)
{
    const Code code = function->code;
    const char *before = "";
    const char *before_that = "";
    for (uint32_t at = 0, length = 0; code.text[at] != '\0'; at += length) {
        length = (uint32_t)c_token_length(code.text + at);
        if (isspace((unsigned char)code.text[at])) {
            continue;
        }
        const Span span = {code.span.source, code.span.start + at, code.span.start + at + length};
        const char *token = span_text(index->snapshot->arena, span);
        const bool is_member = strcmp(before, "->") == 0 || strcmp(before, ".") == 0;
        const Entity *field = strcmp(before_that, "self") == 0 ? map_get(fields, token) : NULL;
        const Span declaration = !is_member      ? find_parameter(function, token)
                                 : field != NULL ? field->name.span
                                                 : (Span){0};
        if (declaration.source != NULL) {
            add(index, unit, span, declaration, OCCURS_IN_C);
        }
        before_that = before;
        before = token;
    }
}

static void add_c_bodies(NameIndex *index, const Unit *unit)
{
    const EntityList *entities = &unit->compilation.model.entities;
    Map fields = {0};
    Map seen = {0};
    for (size_t i = 0; i < entities->count; i++) {
        Entity *entity = &entities->items[i];
        if ((entity->kind == ENTITY_VAR || entity->kind == ENTITY_INPUT) && entity->state == NULL &&
            entity->machine == unit->compilation.model.machine) {
            map_put(&fields, index->snapshot->arena, entity->name.text, entity);
        }
    }
    for (size_t i = 0; i < entities->count; i++) {
        const Entity *entity = &entities->items[i];
        if ((entity->kind != ENTITY_ACTION && entity->kind != ENTITY_QUERY) ||
            entity->item->code.text == NULL) {
            continue;
        }
        const char *key = place_key(index->snapshot, entity->name.span);
        if (map_get(&seen, key) == NULL) {
            map_put(&seen, index->snapshot->arena, key, &seen);
            /* In a part, `self` is an instance of that part's own machine. */
            const bool is_in_part = entity->state != NULL && entity->state->is_part;
            add_c_body(index, unit, entity->item, is_in_part ? &(Map){0} : &fields);
        }
    }
}

static bool has_errors_in(const Unit *unit, const Source *source)
{
    for (size_t i = 0; i < unit->diagnostics.records.count; i++) {
        const Diagnostic *diagnostic = unit->diagnostics.records.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->span.source == source) {
            return true;
        }
    }
    return false;
}

/* `first` is the unit's first occurrence. */
static void add_guesses(NameIndex *index, const Unit *unit, size_t first)
{
    Entity several = {0};
    Arena *arena = index->snapshot->arena;
    const Source *source = unit->compilation.source;
    bool *is_resolved = NEW_ARRAY(arena, bool, source->length + 1);
    for (size_t i = first; i < index->occurrences.count; i++) {
        const Span span = index->occurrences.items[i].span;
        if (span.source == source) {
            is_resolved[span.start] = true;
        }
    }
    Map named = {0};
    const EntityList *entities = &unit->compilation.model.entities;
    for (size_t i = 0; i < entities->count; i++) {
        Entity *entity = &entities->items[i];
        const Entity *other = map_get(&named, entity->name.text);
        const bool differs =
            other != NULL && (other->name.span.source != entity->name.span.source ||
                              other->name.span.start != entity->name.span.start);
        map_put(&named, arena, entity->name.text, differs ? &several : entity);
    }
    TokenList tokens =
        tokens_scan(&(Diagnostics){.arena = arena}, (Span){source, 0, (uint32_t)source->length});
    for (size_t i = 0; i < tokens.count; i++) {
        const Span span = token_span(&tokens, i);
        if (tokens.items[i].kind != TOKEN_NAME || is_resolved[span.start]) {
            continue;
        }
        const char *name = span_text(arena, span);
        const Entity *entity = name_is_builtin(name) ? NULL : map_get(&named, name);
        if (entity != NULL) {
            add(index, unit, span, entity->name.span,
                entity == &several ? OCCURS_UNKNOWN : OCCURS_GUESSED);
        }
    }
    tokens_free(&tokens);
}

/* A name that recovery made up has the place of some other token. */
static bool is_written(Span span)
{
    const char *text = span.source->text + span.start;
    return span.end > span.start && !isdigit((unsigned char)*text) &&
           word_length(text) == span.end - span.start;
}

const Unit *index_add(NameIndex *index, const char *path)
{
    Snapshot *snapshot = index->snapshot;
    Unit *unit = map_get(&index->compiled, snapshot_file(snapshot, path)->identity);
    if (unit != NULL) {
        return unit;
    }
    unit = unit_compile(snapshot, path);
    map_put(&index->compiled, snapshot->arena, unit->file->identity, unit);
    PUSH(snapshot->arena, index->units, unit);
    const size_t first = index->occurrences.count;
    const Model *model = &unit->compilation.model;
    for (size_t i = 0; i < model->entities.count; i++) {
        const Span span = model->entities.items[i].name.span;
        if (is_written(span)) {
            add(index, unit, span, span, OCCURS_CHECKED);
        }
    }
    for (size_t i = 0; i < model->references.count; i++) {
        const Reference *reference = &model->references.items[i];
        if (reference->declaration.end == 0 ||
            (is_written(reference->use) && is_written(reference->declaration))) {
            add(index, unit, reference->use, reference->declaration, OCCURS_CHECKED);
        }
    }
    add_c_bodies(index, unit);
    if (unit->compilation.source != NULL && has_errors_in(unit, unit->compilation.source)) {
        add_guesses(index, unit, first);
    }
    return unit;
}

bool index_add_importers(NameIndex *index, const char *path)
{
    Snapshot *snapshot = index->snapshot;
    SourceFile *file = snapshot_file(snapshot, path);
    if (map_get(&index->searched, file->identity) != NULL) {
        return false;
    }
    map_put(&index->searched, snapshot->arena, file->identity, file);
    index_add(index, path);
    const DocumentList importers = workspace_importers(snapshot->arena, snapshot->workspace, path);
    for (size_t i = 0; i < importers.count; i++) {
        index_add(index, importers.items[i]->path);
    }
    return true;
}

OccurrenceList occurrences_at(const NameIndex *index, const SourceFile *file, uint32_t offset)
{
    OccurrenceList found = {0};
    for (size_t i = 0; i < index->occurrences.count; i++) {
        const Occurrence *occurrence = &index->occurrences.items[i];
        if (occurrence->span.start <= offset && offset <= occurrence->span.end &&
            occurrence->provenance != OCCURS_UNKNOWN &&
            file_of(index->snapshot, occurrence->span) == file) {
            PUSH(index->snapshot->arena, found, *occurrence);
        }
    }
    return found;
}

/* An occurrence, with what it is sorted and matched by. */
typedef struct Namesake {
    Occurrence occurrence;
    const char *identity;
    const char *place;
    const char *declared_at;
} Namesake;

static int compare_namesakes(const void *left, const void *right)
{
    const Namesake *a = left;
    const Namesake *b = right;
    const int order = strcmp(a->identity, b->identity);
    const Occurrence *x = &a->occurrence;
    const Occurrence *y = &b->occurrence;
    if (order != 0 || x->span.start != y->span.start) {
        return order != 0 ? order : x->span.start < y->span.start ? -1 : 1;
    }
    /* Of those at one place, one that is a declaration is kept. */
    return (strcmp(b->place, b->declared_at) == 0) - (strcmp(a->place, a->declared_at) == 0);
}

static bool spelt_alike(Span a, Span b)
{
    return a.end - a.start == b.end - b.start &&
           memcmp(a.source->text + a.start, b.source->text + b.start, a.end - a.start) == 0;
}

OccurrenceList occurrences_like(const NameIndex *index, OccurrenceList seeds)
{
    Snapshot *snapshot = index->snapshot;
    Arena *arena = snapshot->arena;
    OccurrenceList found = {0};
    VECTOR(Namesake) all = {0};
    for (size_t i = 0; seeds.count > 0 && i < index->occurrences.count; i++) {
        const Occurrence one = index->occurrences.items[i];
        if (one.provenance != OCCURS_UNKNOWN &&
            spelt_alike(one.declaration, seeds.items[0].declaration)) {
            const Namesake namesake = {one, file_of(snapshot, one.span)->identity,
                                       place_key(snapshot, one.span),
                                       place_key(snapshot, one.declaration)};
            PUSH(arena, all, namesake);
        }
    }
    if (all.count == 0) {
        return found;
    }
    Map joined = {0};
    map_put(&joined, arena, place_key(snapshot, seeds.items[0].span), &joined);
    for (size_t before = 0; before < joined.count;) {
        before = joined.count;
        for (size_t i = 0; i < all.count; i++) {
            const Namesake *one = &all.items[i];
            if (map_get(&joined, one->place) != NULL ||
                map_get(&joined, one->declared_at) != NULL) {
                map_put(&joined, arena, one->place, &joined);
                map_put(&joined, arena, one->declared_at, &joined);
            }
        }
    }
    qsort(all.items, all.count, sizeof(Namesake), compare_namesakes);
    for (size_t i = 0; i < all.count; i++) {
        const char *place = all.items[i].place;
        if (map_get(&joined, place) != NULL &&
            (i == 0 || strcmp(place, all.items[i - 1].place) != 0)) {
            PUSH(arena, found, all.items[i].occurrence);
        }
    }
    return found;
}

OccurrenceList occurrences_everywhere(NameIndex *index, OccurrenceList seeds)
{
    for (;;) {
        const OccurrenceList found = occurrences_like(index, seeds);
        bool has_grown = false;
        for (size_t i = 0; i < found.count; i++) {
            has_grown |= index_add_importers(index, found.items[i].span.source->path);
            has_grown |= index_add_importers(index, found.items[i].declaration.source->path);
        }
        if (!has_grown) {
            return found;
        }
    }
}
