/* The protocol's life cycle, and the table that takes each message to its handler. */
#include "lsp/features.h"
#include "platform/uri.h"

static json_t *list_capabilities(const json_t *client)
{
    enum { SYNC_INCREMENTAL = 2 };
    /* The protocol allows options for these two only to a client that knows of them. */
    json_t *rename = json_is_true(rpc_get(client, "textDocument.rename.prepareSupport"))
                         ? json_pack("{sb}", "prepareProvider", true)
                         : json_true();
    json_t *actions = rpc_get(client, "textDocument.codeAction.codeActionLiteralSupport")
                          ? json_pack("{s[s]}", "codeActionKinds", "quickfix")
                          : json_true();
    json_t *all = json_pack("{ss so so}", "positionEncoding", "utf-16", "renameProvider", rename,
                            "codeActionProvider", actions);
    json_object_set_new(
        all, "textDocumentSync",
        json_pack("{sb si sb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
    json_object_set_new(all, "completionProvider",
                        json_pack("{s[sss]}", "triggerCharacters", ".", " ", "\""));
    json_object_set_new(all, "workspace",
                        json_pack("{s{sb sb}}", "workspaceFolders", "supported", true,
                                  "changeNotifications", true));
    static const char *const plain[] = {"definitionProvider",        "referencesProvider",
                                        "documentHighlightProvider", "hoverProvider",
                                        "documentSymbolProvider",    "documentFormattingProvider"};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        json_object_set_new(all, plain[i], json_true());
    }
    return all;
}

static json_t *handle_initialize(LspCall *call)
{
    LspServer *server = call->server;
    const json_t *folders = rpc_get(call->params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const json_t *uri = rpc_get(json_array_get(folders, i), "uri");
        workspace_set_folder(&server->workspace, json_string_value(uri), true);
    }
    if (json_array_size(folders) == 0) {
        const json_t *uri = rpc_get(call->params, "rootUri");
        workspace_set_folder(&server->workspace, json_string_value(uri), true);
    }
    server->capabilities = json_incref(rpc_get(call->params, "capabilities"));
    server->phase = LSP_SERVING;
    return json_pack("{so s{ss ss}}", "capabilities", list_capabilities(server->capabilities),
                     "serverInfo", "name", "fsmc", "version", server->version);
}

static json_t *handle_initialized(LspCall *call)
{
    LspServer *server = call->server;
    if (json_is_true(
            rpc_get(server->capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration"))) {
        json_t *watch = json_pack("{ss ss s{s[{ss}]}}", "id", "sources", "method",
                                  "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                                  "globPattern", "**/*.fsm");
        rpc_call(&server->output, json_string("watch"), "client/registerCapability",
                 json_pack("{s[o]}", "registrations", watch));
    }
    return NULL;
}

static json_t *handle_shutdown(LspCall *call)
{
    call->server->phase = LSP_SHUT_DOWN;
    return NULL;
}

/* What is read from the parameters before the handler runs. Each includes those before it. */
typedef enum LspNeeds { NEEDS_NOTHING, NEEDS_PARAMS, NEEDS_DOCUMENT, NEEDS_POSITION } LspNeeds;

typedef struct LspMethod {
    const char *name;
    json_t *(*handle)(LspCall *call);
    LspNeeds needs;
} LspMethod;

static const LspMethod requests[] = {
    {"initialize", handle_initialize, NEEDS_PARAMS},
    {"shutdown", handle_shutdown, NEEDS_NOTHING},
    {"textDocument/codeAction", handle_code_action, NEEDS_DOCUMENT},
    {"textDocument/completion", handle_completion, NEEDS_POSITION},
    {"textDocument/definition", handle_definition, NEEDS_POSITION},
    {"textDocument/documentHighlight", handle_highlight, NEEDS_POSITION},
    {"textDocument/documentSymbol", handle_outline, NEEDS_DOCUMENT},
    {"textDocument/formatting", handle_formatting, NEEDS_DOCUMENT},
    {"textDocument/hover", handle_hover, NEEDS_POSITION},
    {"textDocument/prepareRename", handle_prepare_rename, NEEDS_POSITION},
    {"textDocument/references", handle_references, NEEDS_POSITION},
    {"textDocument/rename", handle_rename, NEEDS_POSITION},
    {0},
};

static const LspMethod notifications[] = {
    {"initialized", handle_initialized, NEEDS_NOTHING},
    {"textDocument/didChange", handle_change, NEEDS_DOCUMENT},
    {"textDocument/didClose", handle_close, NEEDS_DOCUMENT},
    {"textDocument/didOpen", handle_open, NEEDS_DOCUMENT},
    {"textDocument/didSave", handle_save, NEEDS_DOCUMENT},
    {"workspace/didChangeWatchedFiles", handle_file_changes, NEEDS_PARAMS},
    {"workspace/didChangeWorkspaceFolders", handle_folder_changes, NEEDS_PARAMS},
    {0},
};

static json_t *dispatch(LspCall *call, const LspMethod *methods, const char *name)
{
    const LspMethod *method = methods;
    while (method->name != NULL && strcmp(method->name, name) != 0) {
        method++;
    }
    const LspPhase phase = call->server->phase;
    const bool initializes = method->handle == handle_initialize;
    if (phase == LSP_STARTING && !initializes) {
        return call_fail(call, RPC_SERVER_NOT_INITIALIZED, "'initialize' must come first");
    }
    if (phase == LSP_SHUT_DOWN || (phase == LSP_SERVING && initializes)) {
        return call_fail(call, RPC_INVALID_REQUEST, "the server has already been %s",
                         phase == LSP_SERVING ? "initialized" : "shut down");
    }
    if (method->name == NULL) {
        return call_fail(call, RPC_METHOD_NOT_FOUND, "there is no method '%s'", name);
    }
    const char *uri = json_string_value(rpc_get(call->params, "textDocument.uri"));
    if (method->needs >= NEEDS_PARAMS && !json_is_object(call->params)) {
        return call_fail(call, RPC_INVALID_PARAMS, "'params' must be an object");
    }
    if (method->needs >= NEEDS_DOCUMENT && uri == NULL) {
        return call_fail(call, RPC_INVALID_PARAMS, "'textDocument.uri' must be a string");
    }
    if (method->needs >= NEEDS_POSITION &&
        !position_read(rpc_get(call->params, "position"), &call->position)) {
        return call_fail(call, RPC_INVALID_PARAMS, "'position' must have a line and a character");
    }
    call->path = uri != NULL ? uri_to_path(call->arena, uri, NATIVE_PATHS) : NULL;
    call->path = call->path != NULL ? call->path : uri;
    return method->handle(call);
}

/* `id` is NULL for a notification. */
static void handle_call(LspServer *server, json_t *id, const char *method, const json_t *params)
{
    Arena arena = {0};
    LspCall call = {.server = server, .params = params, .arena = &arena};
    snapshot_start(&call.snapshot, &arena, &server->workspace, &server->options);
    json_t *result = dispatch(&call, id != NULL ? requests : notifications, method);
    if (id != NULL && call.error != RPC_OK) {
        rpc_refuse(&server->output, json_incref(id), call.error, call.complaint);
    } else if (id != NULL) {
        rpc_reply(&server->output, json_incref(id), result);
    } else if (call.error == RPC_INVALID_PARAMS) {
        /* A notification has no answer, but the fault should not pass unseen. */
        tell_user(server, "window/logMessage", SHOWN_ERROR,
                  arena_printf(&arena, "%s: %s", method, call.complaint));
    }
    arena_free(&arena);
}

static void handle_message(LspServer *server, const json_t *message)
{
    json_t *id = rpc_get(message, "id");
    const bool has_sound_id = json_is_string(id) || json_is_number(id);
    const char *version = json_string_value(rpc_get(message, "jsonrpc"));
    const char *method = json_string_value(rpc_get(message, "method"));
    if (method == NULL && id != NULL && (rpc_get(message, "result") || rpc_get(message, "error"))) {
        return; /* the answer to a request of ours, which needs none */
    }
    if (version == NULL || strcmp(version, "2.0") != 0 || method == NULL ||
        (id != NULL && !has_sound_id)) {
        rpc_refuse(&server->output, has_sound_id ? json_incref(id) : NULL, RPC_INVALID_REQUEST,
                   "a message is an object with \"jsonrpc\": \"2.0\", a method, and any id as a "
                   "number or a string");
    } else if (id == NULL && strcmp(method, "exit") == 0) {
        server->has_exited = true;
    } else {
        /* A client that has the answer to a request then has the diagnostics of earlier edits. */
        if (id != NULL) {
            lsp_publish(server);
        }
        handle_call(server, id, method, rpc_get(message, "params"));
    }
}

void lsp_handle_input(LspServer *server)
{
    MessageFrame frame;
    while (!server->has_exited && frame_next(&server->input, &frame)) {
        json_error_t error = {0};
        json_t *message = frame.fault == NULL ? rpc_parse(&frame, &error) : NULL;
        if (message != NULL) {
            handle_message(server, message);
        } else {
            rpc_refuse(&server->output, NULL, RPC_PARSE_ERROR,
                       frame.fault != NULL ? frame.fault : error.text);
        }
        json_decref(message);
    }
}

void lsp_free(LspServer *server)
{
    buffer_free(&server->input.bytes);
    buffer_free(&server->output);
    json_decref(server->capabilities);
    workspace_free(&server->workspace);
}
