/* Completion: the keywords that the grammar allows at the caret, the names that the model offers
 * there, or the files that an import could name. The editor filters them by what has been typed. */
#include "lsp/describe.h"
#include "lsp/features.h"
#include "platform/folders.h"
#include "platform/path.h"
#include "syntax/caret.h"

enum { COMPLETION_KEYWORD = 14, COMPLETION_FILE = 17, COMPLETION_FOLDER = 19 };

typedef struct Completions {
    LspCall *call;
    json_t *items;
    json_t *range; /* that an item replaces */
    Map labels;
} Completions;

/* Returns the item, or NULL if there is one of that label already. */
static json_t *add_item(Completions *list, const char *label, int kind)
{
    Arena *arena = list->call->arena;
    if (map_get(&list->labels, label) != NULL) {
        return NULL;
    }
    /* The nearest names come first, and editors would sort by label. */
    json_t *item = json_pack("{so si ss s{sO so}}", "label", rpc_text(label), "kind", kind,
                             "sortText", arena_printf(arena, "%06zu", list->labels.count),
                             "textEdit", "range", list->range, "newText", rpc_text(label));
    map_put(&list->labels, arena, label, item);
    json_array_append_new(list->items, item);
    return item;
}

static void add_names(Completions *list, const Model *model)
{
    Arena *arena = list->call->arena;
    Snapshot *snapshot = &list->call->snapshot;
    Map entities = {0};
    for (size_t i = model->entities.count; model->offers.count > 0 && i > 0; i--) {
        Entity *entity = &model->entities.items[i - 1];
        map_put(&entities, arena, place_key(snapshot, entity->name.span), entity);
    }
    for (size_t i = 0; i < model->offers.count; i++) {
        const NameOffer *offer = &model->offers.items[i];
        json_t *item = add_item(list, offer->text, completion_kind_of(offer->kind));
        const Entity *entity = item != NULL && offer->declaration.source != NULL
                                   ? map_get(&entities, place_key(snapshot, offer->declaration))
                                   : NULL;
        if (entity != NULL) {
            json_object_set_new(item, "detail", rpc_text(entity_signature(arena, entity)));
        }
        if (entity != NULL && entity_doc(entity) != NULL) {
            json_object_set_new(item, "documentation", rpc_text(entity_doc(entity)));
        }
    }
}

static void add_files(Completions *list, const char *typed)
{
    LspCall *call = list->call;
    Arena *arena = call->arena;
    const FolderList *folders = &call->server->options.model.import_folders;
    const char *within = path_folder(arena, typed);
    for (size_t place = 0; place <= folders->count; place++) {
        const char *base = place > 0 ? folders->items[place - 1] : path_folder(arena, call->path);
        const char *folder = path_join(arena, base, within);
        const FolderListing listing = folder_list(arena, folder);
        for (size_t i = 0; i < listing.count; i++) {
            const FolderEntry entry = listing.items[i];
            const char *label = path_join(arena, within, entry.name);
            if (entry.is_folder) {
                add_item(list, arena_printf(arena, "%s/", label), COMPLETION_FOLDER);
            } else if (is_source_name(entry.name) &&
                       snapshot_file(&call->snapshot, path_join(arena, folder, entry.name)) !=
                           snapshot_file(&call->snapshot, call->path)) {
                add_item(list, label, COMPLETION_FILE);
            }
        }
    }
}

json_t *handle_completion(LspCall *call)
{
    enum { TRIGGERED_BY_CHARACTER = 2 };
    const Source *source = call_source(call);
    if (source == NULL) {
        return NULL;
    }
    const Caret caret = parse_at_caret(call->arena, source, call_offset(call, source));
    Completions list = {call, json_array(), range_of(&call->snapshot, caret.typed), {0}};
    /* A list that came up after every blank would be a nuisance. */
    const bool is_unasked =
        json_integer_value(rpc_get(call->params, "context.triggerKind")) == TRIGGERED_BY_CHARACTER;
    if (caret.in_import) {
        add_files(&list, span_text(call->arena, caret.typed));
    } else if (!is_unasked || caret.awaits_name) {
        if (caret.tree != NULL) {
            Diagnostics ignored = {.arena = call->arena};
            const Model model =
                model_build(call->arena, &ignored, caret.tree, &call->snapshot.options.model);
            add_names(&list, &model);
        }
        for (size_t i = 0; i < caret.keywords.count; i++) {
            add_item(&list, caret.keywords.items[i], COMPLETION_KEYWORD);
        }
    }
    json_decref(list.range);
    return json_pack("{sb so}", "isIncomplete", false, "items", list.items);
}
