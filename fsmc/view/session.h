/* What `fsmc view` has open: a machine, and a run of it that follows the files and the user. A
 * session always has a machine and a history; when a file goes wrong it keeps the last good ones.
 */
#ifndef FSMC_VIEW_SESSION_H
#define FSMC_VIEW_SESSION_H

#include "compiler/compile.h"
#include "platform/watch.h"
#include "view/status.h"

typedef struct SessionOptions {
    const char *machine_path;
    CompileOptions compile; /* the session supplies the loader */
    const char *input_path; /* a script or a log; or NULL */
    bool follows;           /* the input is a log that grows */
    ReplayOptions replay;
} SessionOptions;

/* How to get back to an earlier script or log: take `text` if it has any bytes, and cut it to
 * `length`. */
typedef struct UndoStep {
    Buffer text;
    size_t length;
    bool is_log;
} UndoStep;

enum { UNDO_DEPTH = 100 };

typedef struct ViewSession {
    SessionOptions options;
    Arena *arena;

    Arena machine_arena;
    const Machine *machine;
    FileWatch machine_files;
    json_t *machine_errors;
    unsigned edition; /* counts the versions of the machine */

    const char *input_name;
    bool is_log;
    bool has_script_file; /* only such a script may name other files */
    Buffer input;         /* the log, or the script with the lines that the user has added */
    FileWatch input_file;
    Follower follower;
    bool is_following;
    json_t *input_errors; /* a script that has any is played up to the first */

    History *history;
    unsigned run; /* counts the histories */
    bool is_behind;

    UndoStep undo[UNDO_DEPTH];
    size_t undo_count;
    /* The script ends with this tick of the user's, to which more of the same can be added. */
    Buffer last_tick;
    uint64_t last_ticks;
} ViewSession;

/* Returns NULL after reporting what is wrong with the files. */
ViewSession *session_open(Arena *arena, Diagnostics *diagnostics, const SessionOptions *options);
void session_close(ViewSession *session);

/* Takes in changes to the files, and plays for so many seconds at most. */
void session_refresh(ViewSession *session, double seconds);

/* Drops the steps after one, and plays a line of script. Returns its errors, as a list of Faults;
 * if there are any, nothing has changed. */
json_t *session_act(ViewSession *session, size_t after, const Buffer *line);
void session_undo(ViewSession *session);

/* For a log. */
void session_pick_instance(ViewSession *session, uint32_t id);
/* Makes a simulation of a log that no longer grows, as far as a step. */
void session_branch(ViewSession *session, size_t after);

#endif
