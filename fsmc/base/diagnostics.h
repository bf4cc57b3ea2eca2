/* Errors and warnings, printed as "file:line:column: error: message" with the line and an
 * underline. A message with no place is printed as "fsmc: error: message". */
#ifndef FSMC_BASE_DIAGNOSTICS_H
#define FSMC_BASE_DIAGNOSTICS_H

#include "base/map.h"
#include "base/source.h"

#include <stdio.h>

/* The most errors, and the most warnings, that are printed. */
enum { MESSAGE_LIMIT = 100 };

/* An error or a warning, with its notes, that waits to be printed. */
typedef struct HeldMessage {
    Span span;
    size_t file_rank; /* files come in the order of their first messages */
    size_t number;
    const char *text;
} HeldMessage;

/* Start with {.arena = ..., .stream = ...}. A message that repeats an earlier one at the same place
 * is muted with its notes, so a submachine used twice reports each fault once. */
typedef struct Diagnostics {
    Arena *arena;
    FILE *stream; /* NULL counts without printing */
    bool color;
    bool warnings_are_errors;
    size_t errors;
    size_t warnings;
    bool io_failed; /* exit status 2 rather than 1 */

    Map reported;
    size_t distinct_errors; /* `errors` and `warnings` count repeats too */
    size_t distinct_warnings;
    bool holding;
    VECTOR(HeldMessage) held;
    bool muted; /* the last message was not printed, so its notes are not either */
} Diagnostics;

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* `check` is the name for "[-Wname]", or NULL. */
void report_warning(Diagnostics *diagnostics, const char *check, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Belongs to the last error or warning. With no place it is printed beneath that one as advice. */
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds "did you mean 'name'?" to the last message; does nothing for NULL. */
void report_suggestion(Diagnostics *diagnostics, const char *name);
/* A file could not be read or written. */
void report_io_error(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2, 3);

/* Between these two, messages wait, to be printed in the order of their places rather than in that
 * of the passes that found them. */
void diagnostics_hold(Diagnostics *diagnostics);
void diagnostics_release(Diagnostics *diagnostics);

/* True once no more errors will be printed: costly work that only finds errors may stop. */
bool diagnostics_full(const Diagnostics *diagnostics);

#endif
