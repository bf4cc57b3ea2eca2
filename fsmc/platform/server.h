/* A web server for one user on this computer. It listens on loopback, serves no files, and passes
 * on only the requests that name it as their host and carry its secret token. Other threads do the
 * talking, but every request is answered in the caller's. */
#ifndef FSMC_PLATFORM_SERVER_H
#define FSMC_PLATFORM_SERVER_H

#include "base/diagnostics.h"

typedef struct WebRequest {
    const char *name;  /* the path after the token: "" for the page itself */
    const char *query; /* or "" */
    bool is_post;
    Buffer body;
} WebRequest;

typedef enum WebStatus {
    WEB_OK = 200,
    WEB_BAD_REQUEST = 400,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_CONFLICT = 409,
} WebStatus;

typedef struct WebReply {
    WebStatus status;
    const char *type; /* a constant; NULL for plain text */
    Buffer body;
} WebReply;

typedef struct WebServer WebServer;

/* Port 0 takes any that is free. Returns NULL after reporting an I/O error. It serves until the
 * process ends, since civetweb takes seconds to stop. */
WebServer *server_start(Arena *arena, Diagnostics *diagnostics, unsigned port);
/* The page's address, with the token. */
const char *server_address(const WebServer *server);

/* Waits so long at most, and returns NULL if none came. Each must be answered before the next. */
const WebRequest *server_next(WebServer *server, double seconds);
/* Takes over the reply's body. */
void server_answer(WebServer *server, WebReply reply);

/* False if the query lacks it, or it is no whole number. */
bool request_number(const WebRequest *request, const char *name, size_t *number);

#endif
