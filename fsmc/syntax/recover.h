/* Gets the grammar past a syntax error, so that one run can report them all. */
#ifndef FSMC_SYNTAX_RECOVER_H
#define FSMC_SYNTAX_RECOVER_H

#include "syntax/parser.h"

/* Reports why the parser stopped, and edits its tokens so that the next run gets further. Returns
 * false if there is no use in another run. */
bool recover(const Parser *stopped, Diagnostics *diagnostics);

#endif
