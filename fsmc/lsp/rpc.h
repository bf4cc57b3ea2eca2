/* JSON-RPC messages, as the Language Server Protocol frames them. A function that is given a
 * json_t that is not const takes over the reference. */
#ifndef FSMC_LSP_RPC_H
#define FSMC_LSP_RPC_H

#include "lsp/frames.h"

#include <jansson.h>

typedef enum RpcError {
    RPC_OK = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_SERVER_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
} RpcError;

/* May change the frame's body. Returns NULL, and says why, if that is not JSON. */
json_t *rpc_parse(const MessageFrame *frame, json_error_t *error);

/* Each adds one framed message to `out`. An `id` of NULL is sent as null. */
void rpc_reply(Buffer *out, json_t *id, json_t *result);
void rpc_refuse(Buffer *out, json_t *id, RpcError code, const char *message);
/* With an id, this is a request, and with NULL a notification. */
void rpc_call(Buffer *out, json_t *id, const char *method, json_t *params);

/* A string, with U+FFFD for each byte that is not UTF-8, as a file's name may have. */
json_t *rpc_text(const char *text);
/* Follows keys with dots between them. NULL if any is missing. */
json_t *rpc_get(const json_t *object, const char *keys);
/* Whether it is an array that holds the string. */
bool rpc_lists(const json_t *array, const char *text);

#endif
