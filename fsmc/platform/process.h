/* Runs another program, with no shell. It never outlives the call, even if fsmc is interrupted. */
#ifndef FSMC_PLATFORM_PROCESS_H
#define FSMC_PLATFORM_PROCESS_H

#include "base/buffer.h"

#include <stdbool.h>

typedef struct ProcessRequest {
    const char *const *arguments; /* the program, which is sought in PATH, first; NULL last */
    const char *input;
    bool captures_errors; /* its standard error joins its output, and not our standard error */
    /* Called many times a second while it runs; false ends it. May be NULL. */
    bool (*keep_waiting)(void *listener, double seconds_so_far);
    void *listener;
} ProcessRequest;

typedef enum ProcessEndKind {
    PROCESS_EXITED,            /* `code` is its exit status */
    PROCESS_SIGNALLED,         /* `code` is the signal */
    PROCESS_STOPPED,           /* by keep_waiting, or by an interrupt that is being caught */
    PROCESS_NOT_STARTED,       /* `code` is an errno value: ENOENT if it is not installed */
    PROCESS_NO_TEMPORARY_FILE, /* `code` is an errno value */
} ProcessEndKind;

typedef struct ProcessEnd {
    ProcessEndKind kind;
    int code;
} ProcessEnd;

/* Adds what the program wrote to `output`, however it ended. */
ProcessEnd process_run(const ProcessRequest *request, Buffer *output);

#endif
