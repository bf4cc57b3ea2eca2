/* civetweb's threads have small stacks, and the compiler recurses. So each thread only checks its
 * request, and then lays it on a counter that holds one, where the main thread picks it up. */
#include "platform/server.h"

#include "platform/interrupts.h"
#include "platform/system.h"

#include <civetweb.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { TOKEN_BYTES = 16, TOKEN_LENGTH = 2 * TOKEN_BYTES, BODY_LIMIT = 1024 * 1024 };

typedef struct Exchange {
    WebRequest request;
    WebReply reply;
} Exchange;

struct WebServer {
    struct mg_context *context;
    char token[TOKEN_LENGTH + 1];
    const char *address;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    Exchange *counter; /* or NULL */
};

/* A site can point its own name at 127.0.0.1, but the browser still sends that name. Any port will
 * do, since a tunnel may change it. */
static bool is_our_host(const char *host)
{
    const size_t length = host ? strcspn(host, ":") : 0;
    return length == strlen("localhost") &&
           (strncmp(host, "localhost", length) == 0 || strncmp(host, "127.0.0.1", length) == 0);
}

/* It takes as long wherever a guess goes wrong. */
static bool has_token(const WebServer *server, const char *path)
{
    if (!path || strlen(path) < TOKEN_LENGTH + 2 || path[TOKEN_LENGTH + 1] != '/') {
        return false;
    }
    int difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++) {
        difference |= path[i + 1] ^ server->token[i];
    }
    return difference == 0;
}

static bool read_body(struct mg_connection *connection, Buffer *body)
{
    char bytes[4096];
    int count = 0;
    while (body->length <= BODY_LIMIT && (count = mg_read(connection, bytes, sizeof bytes)) > 0) {
        buffer_add_bytes(body, bytes, (size_t)count);
    }
    return count == 0;
}

static void hand_over(WebServer *server, Exchange *exchange)
{
    (void)pthread_mutex_lock(&server->lock);
    while (server->counter) {
        (void)pthread_cond_wait(&server->changed, &server->lock);
    }
    server->counter = exchange;
    (void)pthread_cond_broadcast(&server->changed);
    while (server->counter == exchange) {
        (void)pthread_cond_wait(&server->changed, &server->lock);
    }
    (void)pthread_mutex_unlock(&server->lock);
}

static int serve(struct mg_connection *connection)
{
    const struct mg_request_info *info = mg_get_request_info(connection);
    WebServer *server = info->user_data;
    Exchange exchange = {0};
    WebReply *reply = &exchange.reply;
    if (!is_our_host(mg_get_header(connection, "Host")) || !has_token(server, info->local_uri)) {
        reply->status = WEB_FORBIDDEN;
        buffer_add(&reply->body, "Open the whole address that fsmc view printed.\n");
    } else if (!read_body(connection, &exchange.request.body)) {
        reply->status = WEB_BAD_REQUEST;
        buffer_add(&reply->body, "The request is too long.\n");
    } else {
        exchange.request.name = info->local_uri + TOKEN_LENGTH + 2;
        exchange.request.query = info->query_string ? info->query_string : "";
        exchange.request.is_post = strcmp(info->request_method, "POST") == 0;
        hand_over(server, &exchange);
    }
    const int status = (int)reply->status;
    (void)mg_printf(connection,
                    "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %lu\r\n"
                    "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
                    "Referrer-Policy: no-referrer\r\nConnection: close\r\n\r\n",
                    status, mg_get_response_code_text(connection, status),
                    reply->type ? reply->type : "text/plain; charset=utf-8",
                    (unsigned long)reply->body.length);
    (void)mg_write(connection, buffer_text(&reply->body), reply->body.length);
    buffer_free(&reply->body);
    buffer_free(&exchange.request.body);
    return status;
}

static bool make_token(char *token)
{
    unsigned char bytes[TOKEN_BYTES];
    const bool has_bytes = get_random_bytes(bytes, sizeof bytes);
    for (size_t i = 0; has_bytes && i < sizeof bytes; i++) {
        (void)snprintf(&token[2 * i], 3, "%02x", bytes[i]);
    }
    return has_bytes;
}

WebServer *server_start(Arena *arena, Diagnostics *diagnostics, unsigned port)
{
    WebServer *server = NEW(arena, WebServer);
    *server = (WebServer){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (!make_token(server->token)) {
        report_io_error(diagnostics, "cannot make a random token: %s", strerror(errno));
        return NULL;
    }
    const char *options[] = {"listening_ports",
                             arena_printf(arena, "127.0.0.1:%u", port),
                             "num_threads",
                             "16",
                             "tcp_nodelay",
                             "1",
                             NULL};
    (void)mg_init_library(0);
    interrupts_hold(); /* the threads inherit this, so interrupts come to the main one */
    server->context = mg_start(&(struct mg_callbacks){.begin_request = serve}, server, options);
    interrupts_release();
    struct mg_server_port bound = {0};
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        report_io_error(diagnostics, "cannot listen on %s", options[1]);
        report_note(diagnostics, (Span){0}, "the port may be in use, or not open to this user");
        return NULL;
    }
    server->address = arena_printf(arena, "http://127.0.0.1:%d/%s/", bound.port, server->token);
    return server;
}

const char *server_address(const WebServer *server)
{
    return server->address;
}

const WebRequest *server_next(WebServer *server, double seconds)
{
    enum { NANOSECONDS = 1000000000 };
    struct timespec until = {0};
    (void)clock_gettime(CLOCK_REALTIME, &until);
    const int64_t later = until.tv_nsec + (int64_t)(seconds * NANOSECONDS);
    until.tv_sec += (time_t)(later / NANOSECONDS);
    until.tv_nsec = (long)(later % NANOSECONDS);
    (void)pthread_mutex_lock(&server->lock);
    for (int error = 0; !server->counter && error == 0;) {
        error = pthread_cond_timedwait(&server->changed, &server->lock, &until);
    }
    const Exchange *exchange = server->counter;
    (void)pthread_mutex_unlock(&server->lock);
    return exchange ? &exchange->request : NULL;
}

void server_answer(WebServer *server, WebReply reply)
{
    (void)pthread_mutex_lock(&server->lock);
    server->counter->reply = reply;
    server->counter = NULL;
    (void)pthread_cond_broadcast(&server->changed);
    (void)pthread_mutex_unlock(&server->lock);
}

bool request_number(const WebRequest *request, const char *name, size_t *number)
{
    char text[16];
    if (mg_get_var(request->query, strlen(request->query), name, text, sizeof text) <= 0 ||
        strspn(text, "0123456789") != strlen(text)) {
        return false;
    }
    *number = (size_t)strtoull(text, NULL, 10);
    return true;
}
