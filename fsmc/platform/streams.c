/* Standard input through its descriptor, so that a read returns as soon as anything has come. */
#include "platform/streams.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

void streams_make_binary(void)
{
    /* POSIX has no text mode. */
}

static bool wait_for_input(int milliseconds)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, milliseconds) > 0;
}

bool standard_input_read(Buffer *bytes)
{
    char block[64 * 1024];
    ssize_t size = 0;
    /* The program that started us may have left the descriptor non-blocking. */
    while ((size = read(STDIN_FILENO, block, sizeof block)) < 0 &&
           (errno == EINTR || errno == EAGAIN)) {
        (void)wait_for_input(-1);
    }
    buffer_add_bytes(bytes, block, size > 0 ? (size_t)size : 0);
    return size > 0;
}

bool standard_input_is_ready(void)
{
    return wait_for_input(0);
}
