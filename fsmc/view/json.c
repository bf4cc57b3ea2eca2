#include "view/json.h"

#include "sim/text.h"

json_t *take_json_text(Buffer *text)
{
    json_t *string = json_string(buffer_text(text));
    for (size_t i = 0; !string && i < text->length; i++) {
        if ((unsigned char)text->bytes[i] > 0x7F) {
            text->bytes[i] = '?';
        }
    }
    string = string ? string : json_string(buffer_text(text));
    buffer_free(text);
    return string;
}

json_t *json_text(const char *text)
{
    Buffer copy = {0};
    buffer_add(&copy, text);
    return take_json_text(&copy);
}

json_t *json_value_text(const Machine *machine, const Type *type, Value value)
{
    Buffer text = {0};
    text_value(&text, machine, type, value, NOTATION_SCRIPT);
    return take_json_text(&text);
}

static int add_dumped(const char *bytes, size_t length, void *out)
{
    for (const char *angle; (angle = memchr(bytes, '<', length)); bytes = angle + 1) {
        buffer_add_bytes(out, bytes, (size_t)(angle - bytes));
        buffer_add(out, "\\u003c");
        length -= (size_t)(angle - bytes) + 1;
    }
    buffer_add_bytes(out, bytes, length);
    return 0;
}

void write_json(Buffer *out, json_t *value)
{
    if (!value || json_dump_callback(value, add_dumped, out, JSON_COMPACT) != 0) {
        out_of_memory();
    }
    json_decref(value);
}

json_t *json_place(Span span)
{
    Buffer text = {0};
    if (!span.source) {
        return NULL;
    }
    text_place(&text, span);
    return take_json_text(&text);
}
