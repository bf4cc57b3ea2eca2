/* The command line. */
#ifndef ARENA_HOST_OPTIONS_H
#define ARENA_HOST_OPTIONS_H

#include "host/game.h"

typedef struct Options {
    const Scene *scene; /* NULL only with `load` */
    const char *map, *load, *save, *record;
    Setup setup;
    uint32_t ticks;
    bool has_ticks, has_seed, has_rate;
    bool headless, watch, help, version, source_dir;
} Options;

bool options_parse(Options *options, int argc, char **argv, Problem *problem);
void options_print_help(FILE *stream);
/* A saved game brings its own scene and setup, which the options may repeat but not change. */
bool options_agree_with(const Options *options, const World *loaded, Problem *problem);

#endif
