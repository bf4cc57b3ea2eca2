/* A stream of an editor's messages, which must read the same in pieces of any size. */
#include "editor.h"
#include "fuzz.h"

/* Lists the frames. With a server, also gives it each that is JSON. */
static void read_in_pieces(Buffer *list, const uint8_t *data, size_t size, size_t piece,
                           LspServer *server)
{
    FrameReader reader = {0};
    for (size_t at = 0; at < size; at += piece) {
        buffer_add_bytes(&reader.bytes, data + at, piece < size - at ? piece : size - at);
        for (MessageFrame frame; frame_next(&reader, &frame);) {
            buffer_printf(list, "\n%s:", frame.fault != NULL ? frame.fault : "");
            if (frame.fault != NULL) {
                continue;
            }
            buffer_add_bytes(list, frame.body, frame.length);
            json_t *message = server != NULL ? rpc_parse(&frame, NULL) : NULL;
            if (message != NULL) {
                editor_send(server, message);
            }
        }
    }
    buffer_free(&reader.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    LspServer server = {.version = "0"};
    Buffer whole = {0};
    Buffer pieces = {0};
    read_in_pieces(&whole, data, size, size, &server);
    read_in_pieces(&pieces, data, size, 1 + size % 61, NULL);
    REQUIRE(whole.length == pieces.length &&
            memcmp(buffer_text(&whole), buffer_text(&pieces), whole.length) == 0);
    buffer_free(&whole);
    buffer_free(&pieces);
    editor_finish(&server);
    return 0;
}
