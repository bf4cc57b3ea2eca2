/* Standard input through its descriptor, so that a read returns as soon as anything has come. */
#include "platform/streams.h"

#include "platform/system.h"

#include <errno.h>
#include <unistd.h>

bool standard_input_read(Buffer *bytes)
{
    char block[64 * 1024];
    ssize_t size = 0;
    /* The program that started us may have left the descriptor non-blocking. */
    while ((size = read(STDIN_FILENO, block, sizeof block)) < 0 &&
           (errno == EINTR || errno == EAGAIN)) {
        wait_to_read(STDIN_FILENO);
    }
    buffer_add_bytes(bytes, block, size > 0 ? (size_t)size : 0);
    return size > 0;
}

bool standard_input_is_ready(void)
{
    return is_ready_to_read(STDIN_FILENO);
}
