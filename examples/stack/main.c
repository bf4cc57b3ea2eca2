/* A sensor that reports over a noisy serial line. Its three protocol layers are one machine, so
 * there is one timer to set: it sleeps until stack_next_tick() or the next interrupt. A pretend
 * peer stands at the other end of the line, and the clock runs 50 times as fast as a real one. */
#include "stack.h"

#include <stdio.h>
#include <time.h>

enum {
    SPEED_UP = 50,
    REPLY_MS = 30,
    REPORT_MS = 700,
    DEAF_FROM_MS = 2000,
    DEAF_TO_MS = 2500,
    DAMAGED_REPLY = 3,
    RUN_MS = 4000,
};

/* Where each byte stands in a frame. */
enum { START, KIND, NUMBER, VALUE, CHECKSUM, FRAME_BYTES };

/* The machine comes first, so that an action can get from `self` to the rest. */
typedef struct Board {
    stack layers;
    fsmrt_time now;
    unsigned reports;
    uint8_t sent[FRAME_BYTES]; /* the frame that is going out */
    size_t sent_count;
    uint8_t reply[2 * FRAME_BYTES]; /* what the peer is about to say */
    size_t reply_count;
    fsmrt_time reply_at; /* FSMRT_NEVER if it owes nothing */
    unsigned replies, peer_number;
} Board;

static void stamp(const Board *board)
{
    printf("%4u ms  ", (unsigned)board->now);
}

static void peer_says(Board *board, uint8_t kind, uint8_t digit)
{
    const uint8_t frame[FRAME_BYTES] = {'$', kind, digit, 0, (uint8_t) - (kind + digit)};
    for (size_t i = 0; i < FRAME_BYTES; i++) {
        board->reply[board->reply_count++] = frame[i];
    }
}

/* The peer acknowledges each frame and welcomes a Hello, except for a while when it is deaf. */
static void peer_hears(Board *board, const uint8_t *frame)
{
    static const char *const kinds[] = {"", "Ack", "Hello", "Welcome", "Data", "Bye"};
    const bool is_deaf = board->now >= DEAF_FROM_MS && board->now < DEAF_TO_MS;
    stamp(board);
    printf("> %s #%c %u%s\n", kinds[frame[KIND]], frame[NUMBER], (unsigned)frame[VALUE],
           is_deaf ? ", which is lost" : "");
    if (is_deaf || frame[KIND] == STACK_KIND_ACK) {
        return;
    }
    board->reply_at = board->now + REPLY_MS;
    board->reply_count = 0;
    peer_says(board, STACK_KIND_ACK, frame[NUMBER]);
    if (frame[KIND] == STACK_KIND_HELLO) {
        peer_says(board, STACK_KIND_WELCOME, (uint8_t)('0' + (board->peer_number++ % 8)));
    }
}

void stack_action_framer_put(stack *self, uint8_t byte)
{
    Board *board = (Board *)self;
    board->sent[board->sent_count++] = byte;
    if (board->sent_count == FRAME_BYTES) {
        board->sent_count = 0;
        peer_hears(board, board->sent);
    }
}

void stack_action_session_deliver(stack *self, uint8_t value)
{
    stamp((Board *)self);
    printf("the peer says %u\n", (unsigned)value);
}

void stack_action_session_announce(stack *self, bool is_up)
{
    stamp((Board *)self);
    puts(is_up ? "session up" : "session down");
}

/* On a board, this empties the UART's buffer. The bytes are copied first, since handling them may
 * make the peer answer again. */
static void receive(Board *board)
{
    Board line = *board;
    board->reply_at = FSMRT_NEVER;
    if (++board->replies == DAMAGED_REPLY) {
        line.reply[VALUE] ^= 0x10U;
        stamp(board);
        puts("< a bit flips in the Ack");
    }
    for (size_t i = 0; i < line.reply_count; i++) {
        stack_send_framer_rx(&board->layers, line.reply[i]);
    }
}

static fsmrt_time earlier(fsmrt_time a, fsmrt_time b)
{
    return a < b ? a : b;
}

/* On a board: set the wake-up timer, and wait for an interrupt. Returns the time that passed. */
static fsmrt_time sleep_at_most(Board *board, fsmrt_time limit)
{
    const fsmrt_time interrupt = earlier(board->reply_at, (board->reports + 1) * REPORT_MS);
    const fsmrt_time slept = earlier(limit, earlier(interrupt, RUN_MS) - board->now);
    const struct timespec pause = {.tv_nsec = (long)slept * (1000000 / SPEED_UP)};
    nanosleep(&pause, NULL);
    board->now += slept;
    return slept;
}

int main(void)
{
    Board board = {.reply_at = FSMRT_NEVER};
    unsigned wakings = 0;
    stack_init(&board.layers);
    stack_start(&board.layers);
    stack_send_session_open(&board.layers);

    for (; board.now < RUN_MS; wakings++) {
        /* Time first, and then whatever woke us. */
        stack_tick(&board.layers, sleep_at_most(&board, stack_next_tick(&board.layers)));
        if (board.now == board.reply_at) {
            receive(&board);
        }
        if (board.now == (board.reports + 1) * REPORT_MS) {
            stack_send_session_report(&board.layers, (uint8_t)(20 + ++board.reports));
        }
    }
    stack_send_session_close(&board.layers);
    printf("The processor woke %u times.\n", wakings);
    return 0;
}
