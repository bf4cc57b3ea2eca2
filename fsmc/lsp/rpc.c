/* Reads and writes messages with jansson. */
#include "lsp/rpc.h"

#include "base/unicode.h"

#include <ctype.h>

typedef enum Surrogate { SURROGATE_NONE, SURROGATE_HIGH, SURROGATE_LOW } Surrogate;

enum { ESCAPE_SIZE = sizeof "\\uD800" - 1 };

static Surrogate surrogate_at(const char *at, const char *end)
{
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u' || (at[2] != 'd' && at[2] != 'D')) {
        return SURROGATE_NONE;
    }
    if (at[3] < '8' || !isxdigit((unsigned char)at[3])) {
        return SURROGATE_NONE;
    }
    return tolower((unsigned char)at[3]) < 'c' ? SURROGATE_HIGH : SURROGATE_LOW;
}

/* An editor's buffer may hold half of an emoji. jansson would refuse the message, and our copy of
 * the text would then be wrong for good. U+FFFD takes as much room in a position. */
static void replace_lone_surrogates(char *at, const char *end)
{
    while (at < end) {
        const Surrogate first = surrogate_at(at, end);
        if (first == SURROGATE_NONE) {
            at += *at == '\\' && end - at > 1 ? 2 : 1;
        } else if (first == SURROGATE_HIGH &&
                   surrogate_at(at + ESCAPE_SIZE, end) == SURROGATE_LOW) {
            at += ESCAPE_SIZE + ESCAPE_SIZE;
        } else {
            at[2] = at[3] = at[4] = 'F';
            at[5] = 'D';
        }
    }
}

json_t *rpc_parse(const MessageFrame *frame, json_error_t *error)
{
    replace_lone_surrogates(frame->body, frame->body + frame->length);
    return json_loadb(frame->body, frame->length, JSON_DECODE_ANY | JSON_ALLOW_NUL, error);
}

static void send_message(Buffer *out, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    if (text == NULL) {
        out_of_memory();
    }
    buffer_printf(out, "Content-Length: %zu\r\n\r\n", strlen(text));
    buffer_add(out, text);
    free(text);
    json_decref(message);
}

void rpc_reply(Buffer *out, json_t *id, json_t *result)
{
    send_message(out, json_pack("{ss so? so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

void rpc_refuse(Buffer *out, json_t *id, RpcError code, const char *message)
{
    send_message(out, json_pack("{ss so? s{si so}}", "jsonrpc", "2.0", "id", id, "error", "code",
                                (int)code, "message", rpc_text(message)));
}

void rpc_call(Buffer *out, json_t *id, const char *method, json_t *params)
{
    send_message(out, json_pack("{ss so* ss so}", "jsonrpc", "2.0", "id", id, "method", method,
                                "params", params));
}

json_t *rpc_text(const char *text)
{
    Buffer sound = {0};
    for (size_t left = strlen(text), size = 0; left > 0; text += size, left -= size) {
        uint32_t character = 0;
        size = utf8_decode(text, left, &character);
        utf8_encode(&sound, size > 0 ? character : 0xFFFD);
        size += size == 0;
    }
    json_t *string = json_string(buffer_text(&sound));
    buffer_free(&sound);
    return string;
}

json_t *rpc_get(const json_t *object, const char *keys)
{
    char key[64];
    const size_t length = strcspn(keys, ".");
    (void)snprintf(key, sizeof key, "%.*s", (int)length, keys);
    json_t *value = json_object_get(object, key);
    return keys[length] == '\0' ? value : rpc_get(value, keys + length + 1);
}

bool rpc_lists(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item != NULL && strcmp(item, text) == 0) {
            return true;
        }
    }
    return false;
}
