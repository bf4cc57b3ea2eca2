/* An editor with one unnamed buffer, for the targets that drive the language server. */
#ifndef TESTS_FUZZ_EDITOR_H
#define TESTS_FUZZ_EDITOR_H

#include "lsp/rpc.h"
#include "lsp/server.h"

/* Sends the message with any document's URI replaced by the buffer's. One that could lead the
 * server to other folders is left out. Takes over the reference. */
void editor_send(LspServer *server, json_t *message);
/* Requires that all the server wrote is sound, and frees it. Returns how many answers there were.
 */
size_t editor_finish(LspServer *server);

#endif
