/* Does plain text, "%s", "%*s", "%u" and "%zu" itself, and leaves the rest of a format to the C
 * library from the first other conversion on. In vsnprintf they took a quarter of a build. */
#include "base/format.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Sink {
    char *out;
    size_t room;
    size_t length; /* goes on counting once the room is used up */
} Sink;

static void put(Sink *sink, const char *bytes, size_t length)
{
    if (sink->length + length < sink->room) {
        memcpy(sink->out + sink->length, bytes, length);
    }
    sink->length += length;
}

static void put_number(Sink *sink, size_t number)
{
    char digits[3 * sizeof number];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put(sink, digits + first, sizeof digits - first);
}

/* A negative width pads on the right. */
static void put_padded(Sink *sink, const char *text, int width)
{
    size_t length = strlen(text);
    for (intmax_t blanks = width - (intmax_t)length; blanks > 0; blanks--) {
        put(sink, " ", 1);
    }
    put(sink, text, length);
    for (intmax_t blanks = -(width + (intmax_t)length); blanks > 0; blanks--) {
        put(sink, " ", 1);
    }
}

static bool skip(const char **format, const char *conversion)
{
    size_t length = strlen(conversion);
    bool found = strncmp(*format, conversion, length) == 0;
    *format += found ? length : 0;
    return found;
}

size_t format_into(char *out, size_t room, const char *format, va_list arguments)
{
    Sink sink = {out, room, 0};
    const char *next = format;
    for (;;) {
        const char *percent = strchr(next, '%');
        size_t plain = percent ? (size_t)(percent - next) : strlen(next);
        put(&sink, next, plain);
        next += plain;
        if (skip(&next, "%s")) {
            put_padded(&sink, va_arg(arguments, const char *), 0);
        } else if (skip(&next, "%*s")) {
            int width = va_arg(arguments, int);
            put_padded(&sink, va_arg(arguments, const char *), width);
        } else if (skip(&next, "%u")) {
            unsigned number = va_arg(arguments, unsigned);
            put_number(&sink, number);
        } else if (skip(&next, "%zu")) {
            put_number(&sink, va_arg(arguments, size_t));
        } else {
            break;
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
