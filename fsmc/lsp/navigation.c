/* Questions about the name at a position: where it is declared, where it is used, and what it is.
 */
#include "lsp/describe.h"
#include "lsp/features.h"

#include <ctype.h>

OccurrenceList find_subject(LspCall *call, NameIndex *index)
{
    *index = (NameIndex){.snapshot = &call->snapshot};
    const Unit *unit = index_add(index, call->path);
    if (unit->compilation.source == NULL) {
        return (OccurrenceList){0};
    }
    const uint32_t offset = call_offset(call, unit->compilation.source);
    OccurrenceList found = occurrences_at(index, unit->file, offset);
    /* A submachine may use a name that only the files that import it declare. */
    if (found.count == 0 && index_add_importers(index, call->path)) {
        found = occurrences_at(index, unit->file, offset);
    }
    return found;
}

static bool is_declaration(const Occurrence *occurrence)
{
    return occurrence->span.source == occurrence->declaration.source &&
           occurrence->span.start == occurrence->declaration.start;
}

json_t *handle_definition(LspCall *call)
{
    NameIndex index;
    const OccurrenceList subject = find_subject(call, &index);
    json_t *locations = json_array();
    Map listed = {0};
    for (size_t i = 0; i < subject.count; i++) {
        const Span declaration = subject.items[i].declaration;
        const char *key = place_key(&call->snapshot, declaration);
        if (map_get(&listed, key) == NULL) {
            map_put(&listed, call->arena, key, locations);
            json_array_append_new(locations, location_of(&call->snapshot, declaration));
        }
    }
    return locations;
}

json_t *handle_references(LspCall *call)
{
    search_workspace(call->server);
    NameIndex index;
    const OccurrenceList subject = find_subject(call, &index);
    const OccurrenceList all = occurrences_everywhere(&index, subject);
    const bool wants_declaration =
        json_is_true(rpc_get(call->params, "context.includeDeclaration"));
    json_t *locations = json_array();
    for (size_t i = 0; i < all.count; i++) {
        if (wants_declaration || !is_declaration(&all.items[i])) {
            json_array_append_new(locations, location_of(&call->snapshot, all.items[i].span));
        }
    }
    return locations;
}

json_t *handle_highlight(LspCall *call)
{
    Snapshot *snapshot = &call->snapshot;
    NameIndex index;
    const OccurrenceList subject = find_subject(call, &index);
    const OccurrenceList all = occurrences_like(&index, subject);
    json_t *highlights = json_array();
    for (size_t i = 0; i < all.count; i++) {
        const Span span = all.items[i].span;
        if (file_of(snapshot, span) == snapshot_file(snapshot, call->path)) {
            json_array_append_new(highlights, json_pack("{so}", "range", range_of(snapshot, span)));
        }
    }
    return highlights;
}

/* Escapes whatever Markdown would take as markup, so that the user's text stays text. */
static void add_paragraph(Buffer *out, const char *text, bool is_markdown)
{
    if (text == NULL) {
        return;
    }
    buffer_add(out, "\n\n");
    for (const char *at = text; *at != '\0'; at++) {
        const bool starts_line = at == text || at[-1] == '\n';
        const bool is_in_word =
            !starts_line && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        const bool is_spaced = !starts_line && at[-1] == ' ' && at[1] == ' ';
        const bool is_markup = strchr("\\`[~", *at) || (*at == '_' && !is_in_word) ||
                               (strchr("*<&", *at) && !is_spaced) ||
                               (strchr("#>=|", *at) && starts_line);
        buffer_add(out, is_markdown && is_markup ? "\\" : "");
        buffer_add_char(out, *at);
    }
}

typedef struct Meaning {
    const Entity *entity;
    const char *signature;
} Meaning;

typedef VECTOR(Meaning) MeaningList;

/* What the name is in each use of its submachine, where those differ. */
static MeaningList list_meanings(LspCall *call, OccurrenceList subject)
{
    enum { MOST_MEANINGS = 8 };
    MeaningList meanings = {0};
    Map seen = {0};
    for (size_t i = 0; i < subject.count; i++) {
        const Span declaration = subject.items[i].declaration;
        const char *key = place_key(&call->snapshot, declaration);
        if (map_get(&seen, key) != NULL) {
            continue;
        }
        map_put(&seen, call->arena, key, &seen);
        const EntityList *entities = &subject.items[i].unit->compilation.model.entities;
        const Entity *first = NULL;
        for (size_t j = 0; j < entities->count && meanings.count < MOST_MEANINGS; j++) {
            const Entity *entity = &entities->items[j];
            /* A def's parameter is also a local, which says less. */
            if (entity->name.span.source != declaration.source ||
                entity->name.span.start != declaration.start ||
                (first != NULL && entity->kind != first->kind)) {
                continue;
            }
            first = entity;
            const Meaning meaning = {entity, entity_signature(call->arena, entity)};
            if (map_get(&seen, meaning.signature) == NULL) {
                map_put(&seen, call->arena, meaning.signature, &seen);
                PUSH(call->arena, meanings, meaning);
            }
        }
    }
    return meanings;
}

json_t *handle_hover(LspCall *call)
{
    NameIndex index;
    const OccurrenceList subject = find_subject(call, &index);
    const MeaningList meanings = list_meanings(call, subject);
    if (meanings.count == 0 || subject.items[0].declaration.end == 0) {
        return NULL;
    }
    const bool is_markdown = rpc_lists(
        rpc_get(call->server->capabilities, "textDocument.hover.contentFormat"), "markdown");
    Buffer text = {0};
    buffer_add(&text, is_markdown ? "```fsm\n" : "");
    for (size_t i = 0; i < meanings.count; i++) {
        const Entity *entity = meanings.items[i].entity;
        buffer_printf(&text, "%s%s", i > 0 ? "\n" : "", meanings.items[i].signature);
        if (meanings.count > 1 && entity->state != NULL && entity->kind != ENTITY_STATE) {
            buffer_printf(&text, " // in %s", entity->state->short_name);
        }
    }
    buffer_add(&text, is_markdown ? "\n```" : "");
    const Entity *entity = meanings.items[0].entity;
    add_paragraph(&text, entity_doc(entity), is_markdown);
    if (meanings.count == 1) {
        add_paragraph(&text, entity_remark(call->arena, entity), is_markdown);
    }
    return json_pack("{s{ss so} so}", "contents", "kind", is_markdown ? "markdown" : "plaintext",
                     "value", rpc_text(buffer_finish(&text, call->arena)), "range",
                     range_of(&call->snapshot, subject.items[0].span));
}
