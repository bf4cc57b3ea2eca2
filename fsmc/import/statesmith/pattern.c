/* The pattern is read once, from left to right, with the set of all places in the name that it can
 * have reached. So nothing is ever tried twice. */
#include "import/statesmith/pattern.h"

#include "import/common/phrase.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t NamePlaces;

typedef struct PatternMatcher {
    const char *at;
    const char *end;
    const char *name;
    bool is_unsupported;
} PatternMatcher;

/* Whether the character is the one at `at`, or in the range or the class that begins there. */
static bool is_member(const char *at, size_t length, unsigned char character)
{
    if (*at == '\\') {
        return at[1] == 'd' ? isdigit(character) != 0 : phrase_is_word_character((char)character);
    }
    const int lower = tolower(character);
    return lower >= tolower((unsigned char)at[0]) &&
           lower <= tolower((unsigned char)at[length - 1]);
}

/* Reads one member of a class, and returns the places where the name has it. */
static NamePlaces read_member(PatternMatcher *matcher, bool may_be_range)
{
    const char *at = matcher->at;
    const bool is_range = may_be_range && at + 2 < matcher->end && at[1] == '-' && at[2] != ']';
    const size_t length = *at == '\\' ? 2 : is_range ? 3 : 1;
    matcher->is_unsupported |= *at == '\\' && at[1] != 'd' && at[1] != 'w';
    matcher->at = at + length < matcher->end ? at + length : matcher->end;
    NamePlaces places = 0;
    for (size_t i = 0; matcher->name[i]; i++) {
        places |= (NamePlaces)is_member(at, length, (unsigned char)matcher->name[i]) << i;
    }
    return places;
}

static bool take(PatternMatcher *matcher, char sign)
{
    const bool is_there = matcher->at < matcher->end && *matcher->at == sign;
    matcher->at += is_there;
    return is_there;
}

static NamePlaces every_character(const PatternMatcher *matcher)
{
    return ((NamePlaces)1 << strlen(matcher->name)) - 1;
}

static NamePlaces read_class(PatternMatcher *matcher)
{
    if (take(matcher, '.')) {
        return every_character(matcher);
    }
    if (!take(matcher, '[')) {
        matcher->is_unsupported |= strchr("*+?{^$", *matcher->at) != NULL;
        return read_member(matcher, false);
    }
    const bool is_negated = take(matcher, '^');
    NamePlaces places = 0;
    while (matcher->at < matcher->end && *matcher->at != ']') {
        places |= read_member(matcher, true);
    }
    matcher->is_unsupported |= !take(matcher, ']');
    return is_negated ? ~places & every_character(matcher) : places;
}

/* The places after any number of the characters that are at `members`. */
static NamePlaces repeat(NamePlaces from, NamePlaces members)
{
    for (int i = 0; i < PATTERN_LENGTH_LIMIT; i++) {
        from |= (from & members) << 1U;
    }
    return from;
}

static NamePlaces read_alternatives(PatternMatcher *matcher, NamePlaces from);

static NamePlaces read_term(PatternMatcher *matcher, NamePlaces from)
{
    NamePlaces to = 0;
    if (take(matcher, '(')) {
        to = read_alternatives(matcher, from);
        matcher->is_unsupported |= !take(matcher, ')');
    } else {
        const NamePlaces members = read_class(matcher);
        to = (from & members) << 1U;
        if (take(matcher, '*')) {
            return repeat(from, members);
        }
        if (take(matcher, '+')) {
            return repeat(to, members);
        }
    }
    return take(matcher, '?') ? from | to : to;
}

static NamePlaces read_alternatives(PatternMatcher *matcher, NamePlaces from)
{
    NamePlaces all = 0;
    do {
        NamePlaces places = from;
        while (matcher->at < matcher->end && *matcher->at != '|' && *matcher->at != ')') {
            places = read_term(matcher, places);
        }
        all |= places;
    } while (take(matcher, '|'));
    return all;
}

static NamePlaces read_wildcards(PatternMatcher *matcher)
{
    NamePlaces places = 1;
    while (matcher->at < matcher->end) {
        places = take(matcher, '*') ? repeat(places, every_character(matcher))
                                    : (places & read_member(matcher, false)) << 1U;
    }
    return places;
}

PatternResult pattern_match(const char *pattern, const char *name)
{
    const size_t length = strlen(pattern);
    if (length > PATTERN_LENGTH_LIMIT || strlen(name) > PATTERN_LENGTH_LIMIT) {
        return PATTERN_UNSUPPORTED;
    }
    const bool is_regex = length > 2 && pattern[0] == '/' && pattern[length - 1] == '/';
    PatternMatcher matcher = {pattern + is_regex, pattern + length - is_regex, name, false};
    const NamePlaces places = is_regex ? read_alternatives(&matcher, 1) : read_wildcards(&matcher);
    if (matcher.is_unsupported || matcher.at < matcher.end) {
        return PATTERN_UNSUPPORTED;
    }
    return (places >> strlen(name) & 1U) ? PATTERN_MATCHES : PATTERN_FAILS;
}
