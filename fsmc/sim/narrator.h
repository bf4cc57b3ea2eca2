/* A run as a person would read it. */
#ifndef FSMC_SIM_NARRATOR_H
#define FSMC_SIM_NARRATOR_H

#include "sim/player.h"

#include <stdio.h>

/* With `echo`, each command is printed before what it does; an implied start always is. */
Observer *narrator_observer(Arena *arena, FILE *stream, const Machine *machine, bool echo);

#endif
