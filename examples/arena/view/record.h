/* Recording a run as one web page. The page is replay-head.html, with replay.css, the scripts and
 * the run itself, as JSON, put in; it is written as the run goes, so its length costs no memory. */
#ifndef ARENA_VIEW_RECORD_H
#define ARENA_VIEW_RECORD_H

#include "host/folders.h"
#include "world/world.h"

typedef struct Recorder Recorder;

/* Returns NULL if a part of the page cannot be found. Errors in writing are the stream's. */
Recorder *recorder_begin(World *world, const Folders *folders, FILE *stream, Problem *problem);
/* After each tick. It keeps about twenty frames a second, and the page fills in the movement
 * between them. Every step of every machine is kept. */
void recorder_observe(Recorder *recorder);
/* Adds the last frame, ends the page and frees the recorder. */
void recorder_end(Recorder *recorder);

#endif
