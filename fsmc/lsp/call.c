/* What many handlers need of the message in hand. */
#include "lsp/features.h"

json_t *call_fail(LspCall *call, RpcError error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    call->complaint = arena_vprintf(call->arena, format, arguments);
    va_end(arguments);
    call->error = error;
    return NULL;
}

uint32_t call_offset(LspCall *call, const Source *source)
{
    const SourceFile *file = snapshot_file(&call->snapshot, call->path);
    return position_in_source(source, file->has_mark, call->position);
}

const Source *call_source(LspCall *call)
{
    Diagnostics ignored = {.arena = call->arena};
    return source_read(call->arena, &ignored, &call->snapshot.loader, call->path);
}

void tell_user(LspServer *server, const char *method, ShownKind kind, const char *message)
{
    rpc_call(&server->output, NULL, method,
             json_pack("{si so}", "type", (int)kind, "message", rpc_text(message)));
}

void search_workspace(LspServer *server)
{
    workspace_search(&server->workspace);
    if (server->workspace.is_too_large && !server->has_warned_of_size) {
        server->has_warned_of_size = true;
        tell_user(server, "window/showMessage", SHOWN_WARNING,
                  "fsmc: this workspace has too many files to search, so references and renaming "
                  "may miss those in its deepest folders");
    }
}
