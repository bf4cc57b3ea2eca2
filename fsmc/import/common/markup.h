/* From a label as its tool stores it to the plain text that the picture shows. */
#ifndef FSMC_IMPORT_COMMON_MARKUP_H
#define FSMC_IMPORT_COMMON_MARKUP_H

#include "base/arena.h"

typedef enum Markup {
    MARKUP_NONE,
    MARKUP_HTML,    /* draw.io's: whatever looks like a tag is one */
    MARKUP_CREOLE,  /* PlantUML's: some tags, doubled signs and backslashes */
    MARKUP_MERMAID, /* some tags, Markdown's emphasis, and entities that begin with '#' */
} Markup;

/* Breaks become "\n", every kind of space becomes a plain one, and both ends are trimmed. */
const char *markup_strip(Arena *arena, const char *text, Markup markup);

#endif
