/* Text as JSON values, and JSON values as text. Each value returned is a new reference. */
#ifndef FSMC_VIEW_JSON_H
#define FSMC_VIEW_JSON_H

#include "base/buffer.h"
#include "model/machine.h"

#include <jansson.h>

/* Takes the buffer's text, and empties it. Bytes that are not UTF-8, as a path may hold, become
 * question marks. */
json_t *take_json_text(Buffer *text);
json_t *json_text(const char *text);
json_t *json_value_text(const Machine *machine, const Type *type, Value value);
/* "door.fsm:12", or NULL for a span that is nowhere. */
json_t *json_place(Span span);
/* Frees the value. No '<' is written, so the text is safe inside a script element. */
void write_json(Buffer *out, json_t *value);

#endif
