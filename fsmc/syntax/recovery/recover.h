/* Gets the grammar past a syntax error, so that one run can report them all. */
#ifndef FSMC_SYNTAX_RECOVERY_RECOVER_H
#define FSMC_SYNTAX_RECOVERY_RECOVER_H

#include "syntax/parser.h"

/* Reports why the parser stopped, and edits its tokens so that the next run gets further. Returns
 * false if there is no use in another run. */
bool recover(const Parser *stopped, Diagnostics *diagnostics);

/* Adds each missing "}" where the indentation says that it belongs, if it says so. No run that
 * resumes may follow. */
void close_by_indentation(TokenList *tokens);
/* The last resort: drops every token from the start of the item that holds token `at`, and closes
 * the braces that are open there. Returns how many of the old tokens are left. */
size_t abandon_rest(TokenList *tokens, size_t at);
/* Once recovery is over, puts the declarations that it took out of states where they belong. */
void restore_strays(TokenList *tokens);

#endif
