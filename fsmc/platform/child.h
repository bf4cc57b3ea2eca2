/* Starting and ending another program, for process.c. */
#ifndef FSMC_PLATFORM_CHILD_H
#define FSMC_PLATFORM_CHILD_H

#include "platform/process.h"

#include <stdio.h>

typedef struct Child Child;

/* Returns NULL, and sets errno, if it did not start. */
Child *child_start(Arena *arena, const ProcessRequest *request, FILE *input, FILE *output);
/* Never waits. The child must not be used after this has returned true, nor after child_kill. */
bool child_has_ended(Child *child, ProcessEnd *end);
void child_kill(Child *child);

#endif
