/* A battery-powered sensor that reports through a modem. It never polls: it sleeps until the
 * machine's next timer or the next interrupt. A pretend network stands in for the hardware, and the
 * clock runs 200 times as fast as a real one. */
#include "modem.h"

#include <stdio.h>
#include <time.h>

enum {
    SPEED_UP = 200,
    REPLY_MS = 300,
    REPORT_MS = 10000,
    OUTAGE_FROM_MS = 15000,
    OUTAGE_TO_MS = 50000,
    RUN_MS = 75000,
};

struct message {
    unsigned number;
};

/* The machine comes first, so that an action can get from `self` to the rest. */
typedef struct Board {
    modem link;
    fsmrt_time now;
    fsmrt_time reply_at; /* FSMRT_NEVER if the modem owes none */
    bool reply_is_ok;
    unsigned reports;
    struct message messages[RUN_MS / REPORT_MS];
} Board;

static void stamp(const Board *board)
{
    printf("%2u.%u s  ", (unsigned)(board->now / 1000), (unsigned)(board->now % 1000 / 100));
}

void modem_action_power(modem *self, bool on)
{
    Board *board = (Board *)self;
    board->reply_at = FSMRT_NEVER;
    stamp(board);
    puts(on ? "power on" : "power off");
}

/* In the outage the modem refuses to attach, and what goes over the air is never answered. */
void modem_action_transmit(modem *self, modem_request request)
{
    static const char *const commands[] = {"ATE0", "AT+CGATT=1", "ATD*99#", "PUBLISH", "PING"};
    Board *board = (Board *)self;
    bool outage = board->now >= OUTAGE_FROM_MS && board->now < OUTAGE_TO_MS;
    bool lost = outage && request > MODEM_REQUEST_ATTACH;
    board->reply_at = lost ? FSMRT_NEVER : board->now + REPLY_MS;
    board->reply_is_ok = !outage || request == MODEM_REQUEST_CONFIGURE;
    stamp(board);
    if (request == MODEM_REQUEST_PUBLISH) {
        printf("> %s %u\n", commands[request], self->outgoing->number);
    } else {
        printf("> %s\n", commands[request]);
    }
}

void modem_action_release(modem *self, const struct message *finished, bool delivered)
{
    stamp((Board *)self);
    printf("report %u %s\n", finished->number, delivered ? "delivered" : "abandoned");
}

static void report(Board *board)
{
    struct message *message = &board->messages[board->reports];
    message->number = ++board->reports;
    fsmrt_result result = modem_send_publish(&board->link, message);
    if (result == FSMRT_DEFERRED || result == FSMRT_FULL) {
        stamp(board);
        printf("report %u %s\n", message->number, result == FSMRT_FULL ? "finds no room" : "waits");
    }
}

static void receive(Board *board)
{
    board->reply_at = FSMRT_NEVER;
    if (board->reply_is_ok) {
        modem_send_ok(&board->link);
    } else {
        stamp(board);
        puts("< ERROR");
        modem_send_error(&board->link);
    }
}

static fsmrt_time earlier(fsmrt_time a, fsmrt_time b)
{
    return a < b ? a : b;
}

/* On a board: set the wake-up timer, and wait for an interrupt. Returns the time that passed. */
static fsmrt_time sleep_at_most(Board *board, fsmrt_time limit)
{
    fsmrt_time interrupt = earlier(board->reply_at, (board->reports + 1) * REPORT_MS);
    fsmrt_time slept = earlier(limit, earlier(interrupt, RUN_MS) - board->now);
    struct timespec pause = {.tv_nsec = (long)slept * (1000000 / SPEED_UP)};
    nanosleep(&pause, NULL);
    board->now += slept;
    return slept;
}

int main(void)
{
    Board board = {.reply_at = FSMRT_NEVER};
    unsigned wakings = 0;
    modem_init(&board.link);
    modem_seed(&board.link, 7); /* on a board, its serial number */
    modem_start(&board.link);
    modem_send_switch_on(&board.link);

    for (; board.now < RUN_MS; wakings++) {
        /* Time first, and then whatever woke us. */
        modem_tick(&board.link, sleep_at_most(&board, modem_next_tick(&board.link)));
        if (board.now == board.reply_at) {
            receive(&board);
        }
        if (board.now == (board.reports + 1) * REPORT_MS) {
            report(&board);
        }
    }
    modem_send_switch_off(&board.link);
    printf("The processor woke %u times.\n", wakings);
    return 0;
}
