/* The outline: a file's declarations and states, nested as they are written. It needs only the
 * tree, so no error in a name or a type disturbs it. */
#include "lsp/describe.h"
#include "lsp/features.h"
#include "syntax/parse.h"
#include "syntax/print.h"

typedef struct Outline {
    Snapshot *snapshot;
    json_t *flat; /* takes every symbol, for a client that cannot nest them; else NULL */
} Outline;

typedef struct OutlineEntry {
    Name name;
    EntityKind kind;
    Span extent;
    const char *detail;
    const char *container; /* or NULL */
} OutlineEntry;

/* Returns the list for its children. */
static json_t *add_symbol(const Outline *outline, json_t *siblings, OutlineEntry entry)
{
    Snapshot *snapshot = outline->snapshot;
    json_t *symbol =
        json_pack("{so si}", "name", rpc_text(entry.name.text), "kind", symbol_kind_of(entry.kind));
    /* A repaired item can end before its name does, and editors refuse such a symbol. */
    Span extent = span_join(entry.extent, entry.name.span);
    extent.start = extent.start < entry.name.span.start ? extent.start : entry.name.span.start;
    if (outline->flat != NULL) {
        json_object_set_new(symbol, "location", location_of(snapshot, extent));
        if (entry.container != NULL) {
            json_object_set_new(symbol, "containerName", rpc_text(entry.container));
        }
        json_array_append_new(outline->flat, symbol);
        return NULL;
    }
    json_t *children = json_array();
    json_object_set_new(symbol, "detail", rpc_text(entry.detail));
    json_object_set_new(symbol, "range", range_of(snapshot, extent));
    json_object_set_new(symbol, "selectionRange", range_of(snapshot, entry.name.span));
    json_object_set_new(symbol, "children", children);
    json_array_append_new(siblings, symbol);
    return children;
}

/* Its keywords, and its type or the submachine that it uses. */
static const char *detail_of(Arena *arena, const Item *item)
{
    if (item->kind == ITEM_EVENT || item->kind == ITEM_TIMER) {
        return item->kind == ITEM_TIMER ? "timer" : item->is_private ? "private event" : "event";
    }
    const uint32_t start = item->head.start;
    const uint32_t name = item->name.span.start;
    const char *words =
        print_excerpt(arena, (Span){item->head.source, start, name > start ? name : start});
    if (item->kind == ITEM_VAR || item->kind == ITEM_INPUT) {
        return arena_printf(arena, "%s: %s", words, item->slots.items[0].type.text);
    }
    const bool is_use = item->kind == ITEM_STATE && item->submachine.text != NULL;
    return is_use ? arena_printf(arena, "%s = %s", words, item->submachine.text) : words;
}

static void add_items(const Outline *outline, json_t *siblings, const ItemList *items,
                      const char *container)
{
    for (size_t i = 0; i < items->count; i++) {
        const Item *item = items->items[i];
        const EntityKind kind = entity_kind_of(item->kind);
        if (kind == ENTITY_KINDS || item->name.text[0] == '\0') {
            continue;
        }
        const char *detail = detail_of(outline->snapshot->arena, item);
        json_t *children = add_symbol(
            outline, siblings, (OutlineEntry){item->name, kind, item->span, detail, container});
        for (size_t j = 0; j < item->names.count; j++) {
            const Name member = item->names.items[j];
            add_symbol(outline, children,
                       (OutlineEntry){member, ENTITY_MEMBER, member.span, "", item->name.text});
        }
        add_items(outline, children, &item->items, item->name.text);
    }
}

json_t *handle_outline(LspCall *call)
{
    const Source *source = call_source(call);
    if (source == NULL) {
        return NULL;
    }
    const bool nests =
        json_is_true(rpc_get(call->server->capabilities,
                             "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"));
    Diagnostics ignored = {.arena = call->arena};
    const Tree *tree = parse_what_survives(call->arena, &ignored, source);
    json_t *symbols = json_array();
    add_items(&(Outline){&call->snapshot, nests ? NULL : symbols}, symbols, &tree->items, NULL);
    return symbols;
}
