#include "editor.h"

#include "fuzz.h"

void editor_send(LspServer *server, json_t *message)
{
    static const char *const leads[] = {"rootUri", "workspaceFolders", "changes", "event"};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        json_object_del(rpc_get(message, "params"), leads[i]);
    }
    if (json_is_string(rpc_get(message, "params.textDocument.uri"))) {
        json_string_set(rpc_get(message, "params.textDocument.uri"), "untitled:m");
    }
    char *text = json_dumps(message, JSON_ENCODE_ANY);
    REQUIRE(text != NULL);
    if (strstr(text, "\"/") == NULL && strstr(text, "../") == NULL) {
        buffer_printf(&server->input.bytes, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
        lsp_handle_input(server);
    }
    free(text);
    json_decref(message);
}

size_t editor_finish(LspServer *server)
{
    lsp_publish(server);
    FrameReader reader = {.bytes = server->output};
    server->output = (Buffer){0};
    size_t answers = 0;
    for (MessageFrame frame; frame_next(&reader, &frame);) {
        REQUIRE(frame.fault == NULL);
        json_t *message = json_loadb(frame.body, frame.length, JSON_ALLOW_NUL, NULL);
        const int parts = (rpc_get(message, "result") != NULL) +
                          (rpc_get(message, "error.message") != NULL) +
                          (rpc_get(message, "params") != NULL);
        REQUIRE(parts == 1);
        answers += rpc_get(message, "method") == NULL;
        json_decref(message);
    }
    REQUIRE(reader.bytes.length == 0);
    buffer_free(&reader.bytes);
    lsp_free(server);
    return answers;
}
