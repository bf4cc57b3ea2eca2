/* A .fsm file in an editor, which makes every request at one place in it. */
#include "editor.h"
#include "fuzz.h"

static const char *const requests[] = {
    "textDocument/codeAction", "textDocument/completion",     "textDocument/definition",
    "textDocument/formatting", "textDocument/documentSymbol", "textDocument/hover",
    "textDocument/references", "textDocument/rename",
};

/* The place goes by a hash of the text, so that any .fsm file is an input as it stands. */
static json_t *choose_position(const uint8_t *data, size_t size)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash * 31 + data[i];
    }
    int line = 0;
    int character = 0;
    for (size_t i = 0; i < hash % (size + 1); i++) {
        line += data[i] == '\n';
        character = data[i] == '\n' ? 0 : character + 1;
    }
    return json_pack("{si si}", "line", line, "character", character);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *text = json_stringn((const char *)data, size);
    if (text == NULL) {
        return 0;
    }
    LspServer server = {.version = "0", .phase = LSP_SERVING};
    if (size % 2 == 0) {
        server.capabilities = json_pack("{s{s{sb} s{s[s]}}}", "textDocument", "documentSymbol",
                                        "hierarchicalDocumentSymbolSupport", true, "hover",
                                        "contentFormat", "markdown");
    }
    editor_send(&server,
                json_pack("{ss ss s{s{ss so}}}", "jsonrpc", "2.0", "method", "textDocument/didOpen",
                          "params", "textDocument", "uri", "", "text", text));
    json_t *at = choose_position(data, size);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        json_t *params = json_pack("{s{ss} sO s{sO sO} ss}", "textDocument", "uri", "", "position",
                                   at, "range", "start", at, "end", at, "newName", "a");
        editor_send(&server, json_pack("{ss si ss so}", "jsonrpc", "2.0", "id", 1, "method",
                                       requests[i], "params", params));
    }
    json_decref(at);
    REQUIRE(editor_finish(&server) == COUNT_OF(requests));
    return 0;
}
