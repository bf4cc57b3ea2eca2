/* The patterns of a trigger map, which match whole names without regard to case: "KEY*", or a
 * regular expression between slashes. That may have classes, \d, \w, alternatives and groups, and
 * '*', '+' or
 * '?' after one character or class. Not every system's C library has regular expressions. */
#ifndef FSMC_IMPORT_STATESMITH_PATTERN_H
#define FSMC_IMPORT_STATESMITH_PATTERN_H

/* The most characters of a pattern, and of a name that it is tried on. */
enum { PATTERN_LENGTH_LIMIT = 63 };

typedef enum PatternResult { PATTERN_FAILS, PATTERN_MATCHES, PATTERN_UNSUPPORTED } PatternResult;

PatternResult pattern_match(const char *pattern, const char *name);

#endif
