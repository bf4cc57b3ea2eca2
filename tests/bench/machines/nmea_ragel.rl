/* nmea.fsm as a Ragel state chart, with its variables in locals. */
#include "nmea_names.h"

struct bench {
    int cs;
    uint8_t sum, length;
};

%%{
machine nmea;
alphtype unsigned char;

action begin { sum = 0; length = 0; }
action add { sum ^= fc; length += length < UINT8_MAX; }
action high_digit { sum ^= (fc - '0') << 4; }
action high_letter { sum ^= (fc - 'A' + 10) << 4; }
action low_digit { sum ^= fc - '0'; }
action low_letter { sum ^= fc - 'A' + 10; }
action reject { DO(reject); }
action finish { if (sum == 0) { bench_action_accept(self, length); } else { DO(reject); } }

text = (0x20..0x7E) - [$*];
main :=
    start: ('$' @begin -> body | ^'$' -> start),
    body: ('*' -> high | '$' @begin @reject -> body | text @add -> body |
           ^(0x20..0x7E) @reject -> start),
    high: ([0-9] @high_digit -> low | [A-F] @high_letter -> low | [^0-9A-F] @reject -> start),
    low: ([0-9] @low_digit -> cr | [A-F] @low_letter -> cr | [^0-9A-F] @reject -> start),
    cr: ('\r' -> lf | ^'\r' @reject -> start),
    lf: ('\n' @finish -> start | ^'\n' @reject -> start);

write data;
}%%

void baseline_start(struct bench *self)
{
    *self = (struct bench){nmea_start, 0, 0};
}

void baseline_feed(struct bench *self, const uint8_t *bytes, size_t count)
{
    const uint8_t *p = bytes, *pe = bytes + count;
    int cs = self->cs;
    uint8_t sum = self->sum, length = self->length;
    %% write exec;
    *self = (struct bench){cs, sum, length};
}
