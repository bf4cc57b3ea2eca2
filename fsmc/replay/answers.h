/* Decides when, in a replayed call, each query changes its answer. */
#ifndef FSMC_REPLAY_ANSWERS_H
#define FSMC_REPLAY_ANSWERS_H

#include "replay/decode.h"

typedef struct AnswerProblem {
    Arena *arena;
    const LoggedCall *call;
    const LoggedAnswer *carried; /* by Function.index: the last of each from before the call */
    Player *player;              /* as the call is about to begin */
    Player *trial;               /* has the same tables and no observers; it is overwritten */
    /* Whether the trial did what the target did. */
    bool (*agrees)(const void *context, const Player *trial);
    const void *context;
} AnswerProblem;

/* The `set` commands, cued or not, that give the player the logged answers. */
ScriptCommandList place_answers(const AnswerProblem *problem);

#endif
