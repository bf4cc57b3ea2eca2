/* A run as JSON: one object on a line for each start, send, tick and stop. */
#ifndef FSMC_SIM_JSON_H
#define FSMC_SIM_JSON_H

#include "sim/player.h"

#include <stdio.h>

typedef struct JsonOptions {
    bool timed; /* adds "time" */
    bool why;   /* adds "why" */
} JsonOptions;

Observer *json_observer(Arena *arena, FILE *stream, JsonOptions options);

#endif
