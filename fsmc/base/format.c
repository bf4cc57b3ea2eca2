/* Does plain text, "%s", "%d", "%u" and "%zu" itself, with any width, and leaves the rest of a
 * format to the C library from the first other conversion on. That is several times as slow. */
#include "base/format.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS_ROOM = 3 * sizeof(uintmax_t) + 1 }; /* with a sign */

typedef struct Sink {
    char *out;
    size_t room;
    size_t length; /* goes on counting once the room is used up */
} Sink;

typedef struct Conversion {
    char letter; /* 'z' stands for "zu" */
    bool pads_right;
    bool takes_width; /* from the arguments */
    size_t width;
    const char *end;
} Conversion;

/* Where `length` more bytes go; NULL if they do not fit. */
static char *extend(Sink *sink, size_t length)
{
    sink->length += length;
    return sink->length < sink->room ? sink->out + sink->length - length : NULL;
}

static void put(Sink *sink, const char *bytes, size_t length)
{
    char *place = length > 0 ? extend(sink, length) : NULL;
    if (place) {
        memcpy(place, bytes, length);
    }
}

static void put_blanks(Sink *sink, size_t count)
{
    char *place = count > 0 ? extend(sink, count) : NULL;
    if (place) {
        memset(place, ' ', count);
    }
}

static void put_padded(Sink *sink, const Conversion *conversion, const char *text, size_t length)
{
    const size_t blanks = conversion->width > length ? conversion->width - length : 0;
    put_blanks(sink, conversion->pads_right ? 0 : blanks);
    put(sink, text, length);
    put_blanks(sink, conversion->pads_right ? blanks : 0);
}

static void put_number(Sink *sink, const Conversion *conversion, uintmax_t size, bool is_negative)
{
    char digits[DIGITS_ROOM];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + size % 10);
        size /= 10;
    } while (size > 0);
    if (is_negative) {
        digits[--first] = '-';
    }
    put_padded(sink, conversion, digits + first, sizeof digits - first);
}

/* Returns whether the conversion at `percent` is one of those that are done here. */
static bool read_conversion(const char *percent, Conversion *conversion)
{
    const char *at = percent + 1;
    *conversion = (Conversion){.pads_right = *at == '-'};
    at += conversion->pads_right;
    if (*at == '*') {
        conversion->takes_width = true;
        at++;
    } else if (*at != '0') {
        for (; *at >= '0' && *at <= '9'; at++) {
            conversion->width = conversion->width * 10 + (size_t)(*at - '0');
        }
    }
    const bool is_size = at[0] == 'z' && at[1] == 'u';
    conversion->letter = *at;
    conversion->end = at + is_size + (*at != '\0');
    return is_size || *at == 's' || *at == 'd' || *at == 'u';
}

size_t format_into(char *out, size_t room, const char *format, va_list arguments)
{
    Sink sink = {out, room, 0};
    const char *next = format;
    for (Conversion conversion;; next = conversion.end) {
        const char *percent = *next == '%' ? next : strchr(next, '%');
        const size_t plain = percent ? (size_t)(percent - next) : strlen(next);
        put(&sink, next, plain);
        next += plain;
        if (!percent || !read_conversion(percent, &conversion)) {
            break;
        }
        if (conversion.takes_width) {
            const int width = va_arg(arguments, int);
            conversion.pads_right = conversion.pads_right || width < 0;
            conversion.width = (size_t)llabs(width);
        }
        if (conversion.letter == 's') {
            const char *text = va_arg(arguments, const char *);
            put_padded(&sink, &conversion, text, strlen(text));
        } else if (conversion.letter == 'd') {
            const int number = va_arg(arguments, int);
            put_number(&sink, &conversion, (uintmax_t)llabs(number), number < 0);
        } else if (conversion.letter == 'u') {
            const unsigned number = va_arg(arguments, unsigned);
            put_number(&sink, &conversion, number, false);
        } else {
            put_number(&sink, &conversion, va_arg(arguments, size_t), false);
        }
    }

    size_t left = sink.length < room ? room - sink.length : 0;
    if (left > 0) {
        out[sink.length] = '\0';
    }
    if (*next == '\0') {
        return sink.length;
    }
    format = next;
    int rest = vsnprintf(left > 0 ? out + sink.length : NULL, left, format, arguments);
    return rest < 0 ? SIZE_MAX : sink.length + (size_t)rest;
}
