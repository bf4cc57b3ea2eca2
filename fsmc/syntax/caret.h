/* What may be written at the caret of an editor. The grammar itself says which keywords fit. For
 * names, the caret stands in the tree as a name that nothing declares, and the model says what it
 * could have been. */
#ifndef FSMC_SYNTAX_CARET_H
#define FSMC_SYNTAX_CARET_H

#include "syntax/tree.h"

typedef struct Caret {
    Span typed;       /* the part of a word, or of an import's string, that is before the caret */
    bool in_import;   /* it is in that string */
    bool awaits_name; /* what is before it, such as "->" or "on", is always followed by a name */
    VECTOR(const char *) keywords;
    /* A partial tree, in which the unfinished item at the caret has been given an ending. NULL if
     * no name fits there. */
    const Tree *tree;
} Caret;

/* Reports nothing. In a comment, a number or C code, nothing fits. */
Caret parse_at_caret(Arena *arena, const Source *source, uint32_t offset);

#endif
