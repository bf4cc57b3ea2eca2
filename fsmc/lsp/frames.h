/* Cuts a stream of bytes into the messages of the protocol: some header lines, an empty line, and
 * as many bytes as Content-Length says. The bytes may come in pieces of any size. */
#ifndef FSMC_LSP_FRAMES_H
#define FSMC_LSP_FRAMES_H

#include "base/buffer.h"

#include <stdbool.h>

/* Zeroed, it is ready. Add to `bytes`, then take frames until there is none. */
typedef struct FrameReader {
    Buffer bytes;
    size_t taken;
    bool is_lost; /* after a malformed header, all is skipped up to the next Content-Length */
} FrameReader;

/* The body lasts until the reader is next used. */
typedef struct MessageFrame {
    char *body;
    size_t length;
    const char *fault; /* what was wrong with the header, in place of a body; else NULL */
} MessageFrame;

/* False if more bytes are needed. */
bool frame_next(FrameReader *reader, MessageFrame *frame);

#endif
