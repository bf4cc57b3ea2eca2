/* From a tree, or a piece of source, back to text. */
#ifndef FSMC_SYNTAX_PRINT_H
#define FSMC_SYNTAX_PRINT_H

#include "base/buffer.h"
#include "syntax/tree.h"

/* Prints the tree as source in the canonical layout, with the parentheses that it needs. A tree
 * that is past a limit of the language is printed too, but not laid out. */
void print_tree(Buffer *out, const Tree *tree);

/* A span of .fsm source on one line, for a label or a comment: without its comments, and with each
 * run of white space as one blank. */
const char *print_excerpt(Arena *arena, Span span);

#endif
