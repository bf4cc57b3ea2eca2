/* From text to a tree. */
#ifndef FSMC_SYNTAX_PARSE_H
#define FSMC_SYNTAX_PARSE_H

#include "base/diagnostics.h"
#include "syntax/token.h"
#include "syntax/tree.h"

/* Reports every syntax error. Returns NULL if what was recovered has holes that would make later
 * passes report errors that are not there; a tree whose errors were all repaired in place (a
 * missing ";", "=" for "==") is returned, so that its other errors come in the same run. */
Tree *parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source);
/* Reports the same, but where parse_file gives NULL this gives a `partial` tree of what parsed,
 * in which the model still finds type errors. */
Tree *parse_what_survives(Arena *arena, Diagnostics *diagnostics, const Source *source);
/* As those two, for a file that is already scanned. They mark the tokens that are names. */
Tree *parse_tokens(Arena *arena, Diagnostics *diagnostics, TokenList *tokens);
Tree *parse_surviving_tokens(Arena *arena, Diagnostics *diagnostics, TokenList *tokens);

/* Parses part of a source, such as the rest of a script's line, as one expression, or as any number
 * of them with commas between. They return NULL or false after reporting an error. */
ExprNode *parse_expression(Arena *arena, Diagnostics *diagnostics, Span span);
bool parse_expression_list(Arena *arena, Diagnostics *diagnostics, Span span, ExprNodeList *list);

#endif
