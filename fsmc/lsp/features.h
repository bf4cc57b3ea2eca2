/* What the handlers of messages share; private to this folder. A handler returns its result, and
 * NULL is sent as null. */
#ifndef FSMC_LSP_FEATURES_H
#define FSMC_LSP_FEATURES_H

#include "lsp/occurrences.h"
#include "lsp/positions.h"
#include "lsp/rpc.h"
#include "lsp/server.h"

/* One message, while it is handled. */
typedef struct LspCall {
    LspServer *server;
    const json_t *params;
    Arena *arena;
    Snapshot snapshot;
    const char *path;      /* of the document, if the method takes one */
    TextPosition position; /* if it takes one */
    RpcError error;
    const char *complaint;
} LspCall;

/* call.c */

typedef enum ShownKind { SHOWN_ERROR = 1, SHOWN_WARNING = 2 } ShownKind;

/* Makes the answer an error, and returns NULL. */
json_t *call_fail(LspCall *call, RpcError error, const char *format, ...) PRINTF_LIKE(3, 4);
/* The call's position in a source of its document. */
uint32_t call_offset(LspCall *call, const Source *source);
/* Reads that document without compiling it; NULL if it is not text. */
const Source *call_source(LspCall *call);
/* `method` shows the message or logs it. */
void tell_user(LspServer *server, const char *method, ShownKind kind, const char *message);
/* Searches the workspace, and tells the user the first time that it proves too large. */
void search_workspace(LspServer *server);

/* synchronize.c */

json_t *handle_open(LspCall *call);
json_t *handle_change(LspCall *call);
json_t *handle_close(LspCall *call);
json_t *handle_save(LspCall *call);
json_t *handle_file_changes(LspCall *call);
json_t *handle_folder_changes(LspCall *call);

/* problems.c */

json_t *handle_code_action(LspCall *call);

/* navigation.c */

/* Starts the index, and finds the name at the call's position. */
OccurrenceList find_subject(LspCall *call, NameIndex *index);
json_t *handle_definition(LspCall *call);
json_t *handle_references(LspCall *call);
json_t *handle_highlight(LspCall *call);
json_t *handle_hover(LspCall *call);

/* rename.c */

json_t *handle_prepare_rename(LspCall *call);
json_t *handle_rename(LspCall *call);

/* completion.c, outline.c and formatting.c */

json_t *handle_completion(LspCall *call);
json_t *handle_outline(LspCall *call);
json_t *handle_formatting(LspCall *call);

#endif
