/* Writes a command's files all together or not at all. */
#ifndef FSMC_PLATFORM_OUTPUT_H
#define FSMC_PLATFORM_OUTPUT_H

#include "base/diagnostics.h"

typedef struct OutputFile {
    const char *path; /* "-" is standard output */
    const char *bytes;
    size_t length;
} OutputFile;

/* Start with {.arena = ..., .diagnostics = ...}. */
typedef struct Output {
    Arena *arena;
    Diagnostics *diagnostics;
    VECTOR(OutputFile) files;
    VECTOR(const char *) inputs;
} Output;

/* Names a file that was read, so that no output may replace it. */
void output_protect(Output *output, const char *input_path);
/* Nothing is written yet, and the bytes must last until it is. */
void output_add(Output *output, const char *path, const void *bytes, size_t length);
/* The same, taking over a buffer's bytes and leaving it empty. */
void output_add_buffer(Output *output, const char *path, Buffer *buffer);
/* Writes every file, making missing folders. On a failure or an interrupt, every existing file is
 * as it was and no stray one is left; a failure is reported and returns false. */
bool output_commit(Output *output);

#endif
