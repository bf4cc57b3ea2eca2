/* Taking apart the short texts that people write in diagrams. Each function is linear in its text,
 * and words are compared without regard to case. */
#ifndef FSMC_IMPORT_COMMON_PHRASE_H
#define FSMC_IMPORT_COMMON_PHRASE_H

#include "base/arena.h"

#include <stdbool.h>

#define PHRASE_BLANKS " \t\r\n"

typedef VECTOR(const char *) PhraseList;

bool phrase_is_blank(char character);
/* An ASCII letter, digit or underscore. */
bool phrase_is_word_character(char character);
const char *phrase_skip_blanks(const char *text);

/* Copies, without the blanks at either end. */
const char *phrase_between(Arena *arena, const char *start, const char *end);
const char *phrase_trim(Arena *arena, const char *text);
/* On one line, with each run of blanks as one space. */
const char *phrase_squeeze(Arena *arena, const char *text);
const char *phrase_lower(Arena *arena, const char *text);
/* Breaks each longer line at its spaces. */
const char *phrase_wrap(Arena *arena, const char *text, size_t width);
/* NULL for an empty list. */
const char *phrase_join(Arena *arena, PhraseList list, const char *separator);

/* What follows the prefix and any blanks, or NULL if the text does not begin with it. */
const char *phrase_after(const char *text, const char *prefix);
/* The same, if the prefix is a whole word. */
const char *phrase_after_word(const char *text, const char *word);
bool phrase_ends_with(const char *text, const char *suffix);
/* Whether the text is one of some choices, as in "entry|enter". */
bool phrase_is(const char *text, const char *choices);
/* Whether it is an identifier of C. */
bool phrase_is_name(const char *text);
/* If it is only "name(...)", the opening parenthesis; otherwise NULL. */
const char *phrase_call_arguments(const char *text);

/* Steps over one character, one quoted string, or one pair of brackets with all that it holds. A
 * bracket that is never closed takes the rest of the text. */
const char *phrase_step(const char *text);
/* How many more brackets the text opens than it closes. */
int phrase_open_brackets(const char *text);
/* The first `needle` outside brackets and quotes, or NULL. */
const char *phrase_find(const char *text, const char *needle);
/* The trimmed parts between such needles. */
PhraseList phrase_split(Arena *arena, const char *text, const char *needle);
/* The trimmed lines that are not blank. */
PhraseList phrase_lines(Arena *arena, const char *text);
/* The inside, if the whole text is one pair of brackets that begins with `opening`; or NULL. */
const char *phrase_inside(Arena *arena, const char *text, char opening);

/* The text without C's comments, whose lines are added to `comments`. */
const char *phrase_strip_comments(Arena *arena, const char *text, PhraseList *comments);

/* The first words joined by underscores, to name something after. Accents are dropped and operators
 * are spelt out, so "n < 0" gives "n_lt_0". It is empty if there is no word in the Latin script. */
const char *phrase_words(Arena *arena, const char *text, size_t most);

#endif
