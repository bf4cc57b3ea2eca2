/* A server of the Language Server Protocol, version 3.17. It is given bytes and leaves bytes to be
 * sent, so it touches no stream itself. */
#ifndef FSMC_LSP_SERVER_H
#define FSMC_LSP_SERVER_H

#include "compiler/compile.h"
#include "lsp/frames.h"
#include "lsp/workspace.h"

typedef enum LspPhase { LSP_STARTING, LSP_SERVING, LSP_SHUT_DOWN } LspPhase;

/* Start with {.options = ..., .version = ...}; the options need no loader. */
typedef struct LspServer {
    CompileOptions options;
    const char *version;
    FrameReader input;
    Buffer output;
    LspPhase phase;
    bool has_exited;
    json_t *capabilities; /* the client's */
    Workspace workspace;
    bool has_warned_of_size;
} LspServer;

/* Handles each whole message in `input.bytes`, up to an `exit`, and adds to `output`. */
void lsp_handle_input(LspServer *server);
/* Adds the diagnostics that are due. Call it when no more input is waiting, so that a burst of
 * edits is checked once. */
void lsp_publish(LspServer *server);
void lsp_free(LspServer *server);

#endif
