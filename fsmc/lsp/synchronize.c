/* Keeps the workspace in step with the editor, and marks whose diagnostics a change may alter. */
#include "lsp/features.h"

static void note_change(LspCall *call, Document *document)
{
    document_read_imports(document);
    document->is_stale = true;
    const DocumentList importers =
        workspace_importers(call->arena, &call->server->workspace, document->path);
    for (size_t i = 0; i < importers.count; i++) {
        importers.items[i]->is_stale = true;
    }
}

static const char *uri_of(const LspCall *call)
{
    return json_string_value(rpc_get(call->params, "textDocument.uri"));
}

static void replace_text(Buffer *text, size_t start, size_t end, const json_t *replacement)
{
    Buffer changed = {0};
    buffer_add_bytes(&changed, buffer_text(text), start);
    buffer_add_bytes(&changed, json_string_value(replacement), json_string_length(replacement));
    buffer_add_bytes(&changed, buffer_text(text) + end, text->length - end);
    buffer_free(text);
    *text = changed;
}

json_t *handle_open(LspCall *call)
{
    const json_t *text = rpc_get(call->params, "textDocument.text");
    if (!json_is_string(text)) {
        return call_fail(call, RPC_INVALID_PARAMS, "'textDocument.text' must be a string");
    }
    Workspace *workspace = &call->server->workspace;
    Document *document = workspace_add(workspace, uri_of(call));
    document->is_open = true;
    document->version = json_integer_value(rpc_get(call->params, "textDocument.version"));
    replace_text(&document->text, 0, document->text.length, text);
    /* It may be known by another URI, under which its problems must no longer be shown. */
    for (Document *other = workspace->documents; other != NULL; other = other->next) {
        other->is_stale |= strcmp(other->identity, document->identity) == 0;
    }
    if (!workspace->was_searched || !document->was_found) {
        search_workspace(call->server);
    }
    note_change(call, document);
    return NULL;
}

static bool apply_change(Buffer *text, const json_t *change)
{
    const json_t *range = rpc_get(change, "range");
    TextPosition from = {0, 0};
    TextPosition to = {SIZE_MAX, 0};
    if (!json_is_string(rpc_get(change, "text")) ||
        (range != NULL && !json_is_null(range) &&
         !(position_read(rpc_get(range, "start"), &from) &&
           position_read(rpc_get(range, "end"), &to)))) {
        return false;
    }
    const size_t start = position_offset(buffer_text(text), text->length, from);
    const size_t end = position_offset(buffer_text(text), text->length, to);
    if (start <= end) {
        replace_text(text, start, end, rpc_get(change, "text"));
    }
    return start <= end;
}

static Document *open_document(LspCall *call)
{
    Document *document = workspace_find_open(&call->server->workspace, uri_of(call));
    if (document == NULL) {
        call_fail(call, RPC_INVALID_PARAMS, "'%s' is not open", uri_of(call));
    }
    return document;
}

json_t *handle_change(LspCall *call)
{
    Document *document = open_document(call);
    if (document == NULL) {
        return NULL;
    }
    const json_t *changes = rpc_get(call->params, "contentChanges");
    bool is_sound = json_is_array(changes);
    for (size_t i = 0; is_sound && i < json_array_size(changes); i++) {
        is_sound = apply_change(&document->text, json_array_get(changes, i));
    }
    document->version = json_integer_value(rpc_get(call->params, "textDocument.version"));
    note_change(call, document);
    return is_sound ? NULL
                    : call_fail(call, RPC_INVALID_PARAMS,
                                "each of 'contentChanges' needs a text, and any range in order");
}

json_t *handle_close(LspCall *call)
{
    Document *document = open_document(call);
    if (document != NULL) {
        document->is_open = false;
        buffer_free(&document->text);
        note_change(call, document);
    }
    return NULL;
}

/* Not every editor watches files, so saving also picks up what other programs have written. */
json_t *handle_save(LspCall *call)
{
    for (Document *other = call->server->workspace.documents; other != NULL; other = other->next) {
        other->is_stale |= other->is_open || other->has_problems;
    }
    return NULL;
}

json_t *handle_file_changes(LspCall *call)
{
    const json_t *changes = rpc_get(call->params, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = json_string_value(rpc_get(json_array_get(changes, i), "uri"));
        if (uri != NULL) {
            note_change(call, workspace_add(&call->server->workspace, uri));
        }
    }
    return NULL;
}

static void set_folders(LspCall *call, const char *list, bool are_included)
{
    const json_t *folders = rpc_get(call->params, list);
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const char *uri = json_string_value(rpc_get(json_array_get(folders, i), "uri"));
        workspace_set_folder(&call->server->workspace, uri, are_included);
    }
}

json_t *handle_folder_changes(LspCall *call)
{
    set_folders(call, "event.removed", false);
    set_folders(call, "event.added", true);
    search_workspace(call->server);
    return NULL;
}
