/* Pieces of a user's text, made safe and short enough to show on a terminal. */
#ifndef FSMC_CLI_EXCERPT_H
#define FSMC_CLI_EXCERPT_H

#include "base/buffer.h"
#include "base/source.h"

/* A span's first line, or a window on it, and marks that line up beneath the span. */
typedef struct Excerpt {
    Buffer line;
    unsigned indent; /* cells before the span */
    unsigned width;  /* cells of the span; at least 1 */
} Excerpt;

/* The caller frees `line`. */
Excerpt excerpt_of(Span span);

/* Adds text with its control characters replaced, and without its middle if it is very long. */
void add_printable(Buffer *buffer, const char *text);

#endif
