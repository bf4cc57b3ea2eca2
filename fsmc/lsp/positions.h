/* Between byte offsets and the protocol's positions, which count lines from 0 and columns in UTF-16
 * code units. A line ends at "\n", "\r\n" or "\r". */
#ifndef FSMC_LSP_POSITIONS_H
#define FSMC_LSP_POSITIONS_H

#include "base/source.h"

#include <jansson.h>

typedef struct TextPosition {
    size_t line;
    size_t character;
} TextPosition;

/* False if it is no position. */
bool position_read(const json_t *json, TextPosition *position);
/* A position beyond the end of its line, or of the text, stands for that end. */
size_t position_offset(const char *text, size_t length, TextPosition position);

/* With `has_mark`, the editor's text starts with a byte-order mark that the source has lost. */
uint32_t position_in_source(const Source *source, bool has_mark, TextPosition position);
json_t *range_of_span(Span span, bool has_mark);

#endif
