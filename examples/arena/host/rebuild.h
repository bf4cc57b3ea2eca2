/* Compiles one machine into a shared object, in the background, whenever its files change. */
#ifndef ARENA_HOST_REBUILD_H
#define ARENA_HOST_REBUILD_H

#include "host/folders.h"

#include <fsmrt.h>
#include <sys/types.h>

/* What all the machines' builds share. */
typedef struct Toolchain {
    char *fsmc;
    char *headers; /* the arena's */
    char *scratch; /* a temporary folder, which has the runtime's headers too */
} Toolchain;

bool toolchain_open(Toolchain *toolchain, const Folders *folders, Problem *problem);
/* Does nothing to a zeroed one. */
void toolchain_close(Toolchain *toolchain);

typedef struct SourceFile {
    char *path;
    uint64_t stamp; /* differs once the file has been written, replaced or removed */
} SourceFile;

typedef struct Rebuild {
    const Toolchain *toolchain;
    const char *name;
    SourceFile *files; /* NAME.fsm, and then its imports */
    size_t file_count;
    pid_t child;     /* or 0 */
    unsigned builds; /* so far, which names the shared object */
    bool is_stale;   /* a file has changed since the last build began */
    double retry_at; /* or 0 */
} Rebuild;

/* What came of a build. The caller frees both. */
typedef struct Outcome {
    void *library; /* NULL if it failed */
    const fsmrt_machine *machine;
    char *messages; /* of the compilers */
} Outcome;

/* Begins the first build. `name` must outlive it. */
Rebuild rebuild_begin(const Toolchain *toolchain, const char *name, const char *path);
/* Looks at the files, and returns whether a build has ended. It never waits. */
bool rebuild_poll(Rebuild *rebuild, Outcome *outcome);
/* Waits for the build that is under way. */
Outcome rebuild_finish(Rebuild *rebuild);
void rebuild_free(Rebuild *rebuild);

#endif
