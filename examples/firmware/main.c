/* The keypad lock as bare-metal firmware; its keys arrive on a serial port.
 *
 * A machine is not re-entrant, so interrupts never touch it. They count time and queue events,
 * and the main loop hands both over. */
#include "board.h"

#ifdef RECORD
#include "recorded/lock.h"
#else
#include "lock.h"
#endif

enum { QUEUE_SIZE = 16 };

/* Written by interrupts; the main loop uses it only while they are masked. */
static struct {
    fsmrt_time elapsed;
    lock_event events[QUEUE_SIZE];
    uint8_t first;
    uint8_t count;
} inbox;

static uint32_t uptime_ms;

void on_millisecond(void)
{
    inbox.elapsed++;
}

static void post(lock_event event)
{
    if (inbox.count < QUEUE_SIZE) {
        inbox.events[(inbox.first + inbox.count) % QUEUE_SIZE] = event;
        inbox.count++;
    }
}

void on_character(char character)
{
    if (character >= '0' && character <= '9') {
        post(lock_make_key((uint8_t)(character - '0')));
    } else if (character == 'q') {
        post(lock_make_shut_down());
    }
}

static bool take_event(lock_event *event)
{
    if (inbox.count == 0) {
        return false;
    }
    *event = inbox.events[inbox.first];
    inbox.first = (uint8_t)((inbox.first + 1) % QUEUE_SIZE);
    inbox.count--;
    return true;
}

static void print(const char *text)
{
    while (*text) {
        board_write(*text++);
    }
}

static void report(const char *what)
{
    for (uint32_t place = 100000; place > 0; place /= 10) {
        board_write((char)(uptime_ms < place && place > 1 ? ' ' : '0' + uptime_ms / place % 10));
    }
    print(" ms  ");
    print(what);
    print("\r\n");
}

void lock_action_bolt(lock *self, bool open)
{
    (void)self;
    report(open ? "open" : "locked");
}

void lock_action_alarm(lock *self, bool ringing)
{
    (void)self;
    report(ringing ? "alarm" : "quiet");
}

#ifdef RECORD
static fsmrt_recorder recorder;

static void start_log(lock *door)
{
    static uint8_t ring[512];
    fsmrt_recorder_init(&recorder, ring, sizeof ring);
    lock_record(door, &recorder, 1);
}

static void send_log(void)
{
    for (uint8_t byte; fsmrt_recorder_read(&recorder, &byte, 1) > 0;) {
        board_write_log(byte);
    }
}
#else
#define start_log(door) ((void)0)
#define send_log() ((void)0)
#endif

int main(void)
{
    lock door;
    board_init();
    lock_init(&door);
    start_log(&door);
    lock_start(&door);
    send_log();
    report("ready");

    while (!lock_finished(&door)) {
        board_mask_interrupts();
        lock_event event;
        bool has_event = take_event(&event);
        fsmrt_time elapsed = inbox.elapsed;
        if (!has_event && elapsed < lock_next_tick(&door)) {
            board_unmask_and_sleep();
            continue;
        }
        inbox.elapsed = 0;
        board_unmask_interrupts();

        /* Time goes first, so that a timer which the event starts counts from now. */
        uptime_ms += elapsed;
        lock_tick(&door, elapsed);
        if (has_event) {
            lock_dispatch(&door, &event);
        }
        send_log();
    }
    report("off");
    return 0;
}
