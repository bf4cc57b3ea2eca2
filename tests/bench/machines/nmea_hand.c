/* nmea.fsm as a switch in a loop, with its state in locals. */
#include "nmea_names.h"

enum { HUNTING, BODY, HIGH, LOW, RETURN, FEED };

struct bench {
    uint8_t state, sum, length;
};

void baseline_start(struct bench *self)
{
    *self = (struct bench){HUNTING, 0, 0};
}

static int hex_digit(uint8_t c)
{
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

static inline struct bench receive(struct bench *self, struct bench now, uint8_t c)
{
    switch (now.state) {
    case HUNTING:
        return c == '$' ? (struct bench){BODY, 0, 0} : now;
    case BODY:
        if (c == '*') {
            return (struct bench){HIGH, now.sum, now.length};
        }
        if (c == '$') {
            DO(reject);
            return (struct bench){BODY, 0, 0};
        }
        if (c >= ' ' && c <= '~') {
            return (struct bench){BODY, now.sum ^ c, now.length + (now.length < UINT8_MAX)};
        }
        break;
    case HIGH:
        if (hex_digit(c) >= 0) {
            return (struct bench){LOW, now.sum ^ (hex_digit(c) * 16), now.length};
        }
        break;
    case LOW:
        if (hex_digit(c) >= 0) {
            return (struct bench){RETURN, now.sum ^ hex_digit(c), now.length};
        }
        break;
    case RETURN:
        if (c == '\r') {
            return (struct bench){FEED, now.sum, now.length};
        }
        break;
    default:
        if (c == '\n' && now.sum == 0) {
            bench_action_accept(self, now.length);
            return (struct bench){HUNTING, 0, 0};
        }
        break;
    }
    DO(reject);
    return (struct bench){HUNTING, 0, 0};
}

void baseline_feed(struct bench *self, const uint8_t *bytes, size_t count)
{
    struct bench now = *self;
    for (size_t i = 0; i < count; i++) {
        now = receive(self, now, bytes[i]);
    }
    *self = now;
}
