/* Reads integers, characters, floats and durations. Blanks may precede a unit, because a repair
 * joins "500 ms" into one token. */
#include "syntax/number.h"

#include "base/buffer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Substring {
    const char *bytes;
    size_t length;
} Substring;

/* whole [. fraction] [e exponent] suffix */
typedef struct Decimal {
    Substring whole;
    Substring fraction;
    Substring suffix;
    bool has_point;
    bool has_exponent;
} Decimal;

typedef struct TimeUnit {
    int64_t microseconds;
    const char *advice;
    const char *spellings[8]; /* the first is the right one */
} TimeUnit;

static const TimeUnit units[] = {
    {1, "write 'us' for microseconds", {"us", "\xc2\xb5s", "\xce\xbcs", "usec", "uS"}},
    {1000, "write 'ms' for milliseconds", {"ms", "msec", "msecs", "millis", "milliseconds", "mS"}},
    {1000000, "write 's' for seconds", {"s", "sec", "secs", "second", "seconds", "S"}},
    {60000000, "write 'min' for minutes", {"min", "m", "mins", "minute", "minutes"}},
    {3600000000, "write 'h' for hours", {"h", "hr", "hrs", "hour", "hours"}},
};

const char number_units_advice[] =
    "a duration is one number and one of 'us', 'ms', 's', 'min' and 'h'";

static bool text_is(Substring text, const char *word)
{
    return strlen(word) == text.length && memcmp(text.bytes, word, text.length) == 0;
}

static bool text_is_made_of(Substring text, const char *characters)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!strchr(characters, text.bytes[i])) {
            return false;
        }
    }
    return true;
}

static Substring take(Substring *text, size_t length)
{
    Substring taken = {text->bytes, length};
    *text = (Substring){text->bytes + length, text->length - length};
    return taken;
}

static bool take_one_of(Substring *text, const char *characters)
{
    if (text->length == 0 || !strchr(characters, text->bytes[0])) {
        return false;
    }
    take(text, 1);
    return true;
}

static Substring take_digits(Substring *text, int base)
{
    char digits[] = "0123456789abcdefABCDEF";
    if (base <= 10) {
        digits[base] = '\0';
    }
    const size_t length = strspn(text->bytes, digits);
    return take(text, length < text->length ? length : text->length);
}

/* False if the value does not fit. */
static bool digits_value(Substring digits, int base, int64_t *value)
{
    Buffer copy = {0};
    buffer_add_bytes(&copy, digits.bytes, digits.length);
    const unsigned long long read = strtoull(buffer_text(&copy), NULL, base);
    buffer_free(&copy);
    *value = read <= INT64_MAX ? (int64_t)read : 0;
    return read <= INT64_MAX;
}

static bool take_exponent(Substring *text)
{
    Substring rest = *text;
    if (!take_one_of(&rest, "eE")) {
        return false;
    }
    take_one_of(&rest, "+-");
    if (take_digits(&rest, 10).length == 0) {
        return false;
    }
    *text = rest;
    return true;
}

static Decimal split_decimal(Substring text)
{
    Decimal decimal = {.whole = take_digits(&text, 10)};
    decimal.has_point = take_one_of(&text, ".");
    decimal.fraction = take_digits(&text, 10);
    decimal.has_exponent = take_exponent(&text);
    while (take_one_of(&text, " \t")) {
        /* Blanks may stand before a unit. */
    }
    decimal.suffix = text;
    return decimal;
}

static Number refuse(Number number, const char *problem, const char *advice)
{
    return (Number){.kind = number.kind, .problem = problem, .advice = advice};
}

/* For a fault that leaves no doubt about the value. */
static Number object(Number number, const char *problem, const char *advice)
{
    if (!number.problem) {
        number.problem = problem;
        number.advice = advice;
        number.understood = true;
    }
    return number;
}

static Number read_integer(Substring digits, int base, Substring suffix)
{
    Number number = {.kind = NODE_INTEGER};
    if (!digits_value(digits, base, &number.integer)) {
        return refuse(number, "this integer is too large", "the largest is 9223372036854775807");
    }
    if (suffix.length > 0) {
        return object(number, "an integer takes no suffix", "integer arithmetic is always exact");
    }
    return number;
}

static Number read_prefixed(Substring text, int base)
{
    Substring digits = take_digits(&text, base);
    if (digits.length > 0 && text_is_made_of(text, "uUlL")) {
        return read_integer(digits, base, text);
    }
    return refuse((Number){.kind = NODE_INTEGER},
                  base == 2 ? "'0b' must be followed by the digits 0 and 1"
                            : "'0x' must be followed by hexadecimal digits",
                  NULL);
}

static Number read_float(const Decimal *decimal)
{
    Buffer plain = {0};
    buffer_add_bytes(&plain, decimal->whole.bytes,
                     (size_t)(decimal->suffix.bytes - decimal->whole.bytes));
    Number number = {.kind = NODE_FLOAT, .real = strtof(buffer_text(&plain), NULL)};
    buffer_free(&plain);
    if (isinf(number.real)) {
        return refuse(number, "this number is too large for an f32", "the largest is about 3.4e38");
    }
    if (!decimal->has_point && !decimal->has_exponent) {
        return object(number, "a float needs a point or an exponent", "as in '1.0'");
    }
    return number;
}

/* False if that fraction of the unit is no whole number of microseconds. */
static bool fraction_value(Substring digits, int64_t unit, int64_t *value)
{
    *value = 0;
    for (size_t i = digits.length; i-- > 0;) {
        *value += (digits.bytes[i] - '0') * unit;
        if (*value % 10 != 0) {
            return false;
        }
        *value /= 10;
    }
    return true;
}

static Number read_duration(const Decimal *decimal, const TimeUnit *unit)
{
    Number number = {.kind = NODE_DURATION};
    int64_t whole = 0;
    int64_t part = 0;
    if (decimal->has_exponent) {
        return refuse(number, "a duration cannot have an exponent", NULL);
    }
    if (!fraction_value(decimal->fraction, unit->microseconds, &part)) {
        return refuse(number, "this duration is not a whole number of microseconds", NULL);
    }
    if (!digits_value(decimal->whole, 10, &whole) ||
        whole > (INT64_MAX - part) / unit->microseconds) {
        return refuse(number, "this duration is too long", NULL);
    }
    number.integer = whole * unit->microseconds + part;
    if (!text_is(decimal->suffix, unit->spellings[0])) {
        return object(number, "unknown unit of time", unit->advice);
    }
    return number;
}

static const TimeUnit *find_unit(Substring word)
{
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        for (const char *const *spelling = units[i].spellings; *spelling; spelling++) {
            if (text_is(word, *spelling)) {
                return &units[i];
            }
        }
    }
    return NULL;
}

static Number read_decimal(const Decimal *decimal)
{
    Substring suffix = decimal->suffix;
    bool is_whole = !decimal->has_point && !decimal->has_exponent;
    if (is_whole && text_is_made_of(suffix, "uUlL")) {
        return read_integer(decimal->whole, 10, suffix);
    }
    if (suffix.length <= 1 && text_is_made_of(suffix, "fF")) {
        return read_float(decimal);
    }
    const TimeUnit *unit = find_unit(suffix);
    if (unit) {
        return read_duration(decimal, unit);
    }
    if (text_is_made_of(suffix, "_0123456789")) {
        return refuse((Number){.kind = NODE_INTEGER}, "a number cannot contain '_'", NULL);
    }
    return refuse((Number){.kind = NODE_DURATION}, "unknown unit of time", number_units_advice);
}

/* `text` is what lies between the quotes. */
static Number read_character(Substring text)
{
    static const char escapes[] = "abfnrtv\\'\"?";
    static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    Number number = {.kind = NODE_INTEGER, .integer = (unsigned char)text.bytes[0]};
    if (!take_one_of(&text, "\\")) {
        return number.integer >= ' ' && number.integer <= '~'
                   ? number
                   : refuse(number, "a character must be printable ASCII, or an escape",
                            "write its number, or an escape such as '\\t' or '\\xB0'");
    }
    const char *escape = text.length == 1 ? strchr(escapes, text.bytes[0]) : NULL;
    if (escape) {
        number.integer = (unsigned char)meanings[escape - escapes];
        return number;
    }
    const int base = take_one_of(&text, "x") ? 16 : 8;
    const Substring digits = take_digits(&text, base);
    if (digits.length == 0 || text.length > 0 || (base == 8 && digits.length > 3)) {
        return refuse(number, "unknown escape",
                      "the escapes are C's, such as '\\n', '\\\\', '\\'', '\\0' and '\\x7E'");
    }
    if (!digits_value(digits, base, &number.integer) || number.integer > UINT8_MAX) {
        return refuse(number, "this character is too large", "the largest is '\\xFF'");
    }
    return number;
}

Number number_read(const char *text, size_t length)
{
    if (text[0] == '\'') {
        return read_character((Substring){text + 1, length - 2});
    }
    Substring rest = {text, length};
    if (take_one_of(&rest, "0")) {
        if (take_one_of(&rest, "xX")) {
            return read_prefixed(rest, 16);
        }
        if (take_one_of(&rest, "bB")) {
            return read_prefixed(rest, 2);
        }
    }
    Decimal decimal = split_decimal((Substring){text, length});
    Number number = read_decimal(&decimal);
    if (decimal.whole.length > 1 && text[0] == '0') {
        return object(number, "a number cannot start with a zero",
                      "there is no octal: leave the zero out, or use '0x' or '0b'");
    }
    if (decimal.has_point && (decimal.whole.length == 0 || decimal.fraction.length == 0)) {
        return object(number, "a number needs a digit on each side of its point",
                      "as in '0.5' and '1.0'");
    }
    return number;
}

const char *number_largest_unit(int64_t microseconds, int64_t *count)
{
    const TimeUnit *unit = &units[COUNT_OF(units) - 1];
    while (microseconds % unit->microseconds != 0) {
        unit--;
    }
    *count = microseconds / unit->microseconds;
    return unit->spellings[0];
}

const char *number_spell_duration(Arena *arena, int64_t microseconds)
{
    int64_t count = 0;
    const char *unit = number_largest_unit(microseconds, &count);
    return arena_printf(arena, "%jd%s", (intmax_t)count, unit);
}

FloatText number_spell_float(float real)
{
    FloatText spelt = {{0}};
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        (void)snprintf(spelt.text, sizeof spelt.text, "%.*g", precision, (double)real);
        if (strtof(spelt.text, NULL) == real && (float)strtod(spelt.text, NULL) == real) {
            break;
        }
    }
    if (!strpbrk(spelt.text, ".e")) {
        memcpy(spelt.text + strlen(spelt.text), ".0", sizeof ".0");
    }
    return spelt;
}

bool number_is_unit(const char *text, size_t length)
{
    return find_unit((Substring){text, length}) != NULL;
}
