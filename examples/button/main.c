/* Two buttons scanned from a 1 ms timer, as firmware would. A table of presses stands in for the
 * pins, and makes them bounce. */
#include "button.h"
#include "keys.h"

#include <stdio.h>

enum { KEYS = 2, BOUNCE_MS = 8, RUN_MS = 4000 };

typedef struct Press {
    uint8_t key;
    unsigned from_ms;
    unsigned to_ms;
    const char *story;
} Press;

static const Press presses[] = {
    {0, 100, 200, "a tap"},
    {0, 700, 705, "a spike of noise"},
    {0, 1000, 1080, "a tap"},
    {0, 1180, 1260, "and another"},
    {1, 2000, 3000, "held for a second"},
    {0, 2400, 2500, "a tap meanwhile"},
};
enum { PRESSES = sizeof presses / sizeof presses[0] };

static bool read_pin(uint8_t key, unsigned now)
{
    for (size_t i = 0; i < PRESSES; i++) {
        const Press *press = &presses[i];
        if (press->key != key || now < press->from_ms || now >= press->to_ms + BOUNCE_MS) {
            continue;
        }
        bool bouncing = now < press->from_ms + BOUNCE_MS || now >= press->to_ms;
        return !bouncing || now % 3 != 0;
    }
    return false;
}

void keys_post(uint8_t key, KeyGesture gesture)
{
    static const char *const names[] = {"click", "double click", "long press", "repeat"};
    printf("         key %d -> %s\n", key, names[gesture]);
}

/* On a board, this is the body of the timer's interrupt. */
static void scan(button *buttons, unsigned now)
{
    for (size_t i = 0; i < KEYS; i++) {
        buttons[i].closed = read_pin(buttons[i].key, now);
        button_tick(&buttons[i], 1);
    }
}

int main(void)
{
    button buttons[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        button_init(&buttons[i]);
        buttons[i].key = (uint8_t)i;
        button_start(&buttons[i]);
    }
    for (unsigned now = 0; now < RUN_MS; now++) {
        for (size_t i = 0; i < PRESSES; i++) {
            if (presses[i].from_ms == now) {
                printf("%4u ms  key %d: %s\n", now, presses[i].key, presses[i].story);
            }
        }
        scan(buttons, now);
    }
    return 0;
}
