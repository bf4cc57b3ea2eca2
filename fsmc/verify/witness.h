/* Turns a breach in a scripted slice into the commands that make the whole machine follow it. */
#ifndef FSMC_VERIFY_WITNESS_H
#define FSMC_VERIFY_WITNESS_H

#include "verify/breach.h"

/* One call, or the same tick several times. */
typedef struct Stage {
    const char *setup; /* whole lines of `set` and `choose` */
    const char *call;  /* without a line end */
    uint32_t times;
} Stage;

typedef VECTOR(Stage) StageList;

typedef struct Witness {
    StageList path;
    StageList loop;
} Witness;

Witness witness_find(Arena *arena, const Search *search, const Breach *breach);

#endif
