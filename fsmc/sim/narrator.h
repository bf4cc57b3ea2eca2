/* A run as a person would read it. */
#ifndef FSMC_SIM_NARRATOR_H
#define FSMC_SIM_NARRATOR_H

#include "sim/player.h"

#include <stdio.h>

typedef struct NarratorOptions {
    bool echo;  /* each command is printed before what it does; an implied start always is */
    bool timed; /* with the time at which it began */
    bool why;
} NarratorOptions;

Observer *narrator_observer(Arena *arena, FILE *stream, const Machine *machine,
                            NarratorOptions options);

#endif
