/* Reads lines from a terminal: with editing, history and completion where libedit is there, and
 * plainly where it is not. */
#ifndef FSMC_CLI_EDITOR_H
#define FSMC_CLI_EDITOR_H

#include "base/arena.h"

#include <stdbool.h>

typedef VECTOR(const char *) Candidates;

/* Every word that could stand after `before`, which is the line up to the word being typed. */
typedef Candidates (*Completer)(void *context, const char *before);

typedef struct Editor Editor;

bool editor_completes(void);

/* NULL if there is no memory for it. */
Editor *editor_open(Arena *arena, Completer complete, void *context);
/* The next line, which lasts until the one after; NULL at the end of input. */
const char *editor_read(Editor *editor, const char *prompt);
void editor_close(Editor *editor);

#endif
