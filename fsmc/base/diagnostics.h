/* Errors and warnings, collected as records. Nothing here prints: the caller reads the records, or
 * gives a handler that receives them. */
#ifndef FSMC_BASE_DIAGNOSTICS_H
#define FSMC_BASE_DIAGNOSTICS_H

#include "base/map.h"
#include "base/source.h"

#include <stdio.h>

/* The most errors, and the most warnings, that are kept. */
enum { MESSAGE_LIMIT = 100 };

typedef enum Severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_REMARK, /* says that a limit was reached */
} Severity;

/* With no place, a note is advice about the diagnostic itself. */
typedef struct Note {
    Span span;
    const char *message;
} Note;

/* An edit that would mend the fault. An empty span inserts, and an empty replacement deletes. */
typedef struct Fix {
    Span span; /* zeroed if there is no fix */
    const char *replacement;
    const char *title; /* for a menu; NULL if the edit speaks for itself */
} Fix;

typedef struct CodeCount {
    const char *code;
    size_t count;
} CodeCount;

typedef struct Diagnostic {
    Severity severity;
    const char *code; /* a check's name, a kind of loss, "io", or the stage that found it, such as
                         "syntax" */
    bool has_option;  /* the code is a check's name, which -W takes */
    Span span;        /* zeroed if it is about no place in a file */
    const char *message;
    VECTOR(Note) notes;
    Fix fix;
    VECTOR(CodeCount) omitted; /* of the remark that ends the warnings: the rest, by kind */
} Diagnostic;

typedef struct DiagnosticHandler DiagnosticHandler;

/* A handler with state of its own embeds this first. */
struct DiagnosticHandler {
    void (*handle)(DiagnosticHandler *handler, const Diagnostic *diagnostic);
};

/* Start with {.arena = ...}. A message that repeats an earlier one at the same place is muted with
 * its notes, so a submachine used twice reports each fault once. */
typedef struct Diagnostics {
    Arena *arena;
    DiagnosticHandler *handler; /* or NULL */
    const char *stage;          /* the code for what is reported without one; NULL for "input" */
    bool warnings_are_errors;

    VECTOR(Diagnostic *) records;
    size_t errors; /* these two count muted messages too */
    size_t warnings;
    bool io_failed; /* exit status 2 rather than 1 */
    bool muted;     /* the last message was not kept, so its notes are not either */

    Map reported;
    size_t distinct_errors;
    size_t distinct_warnings;
    Diagnostic *warning_limit; /* the remark, once there is one */
    size_t flushed;            /* the records that the handler has had */
} Diagnostics;

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* `check` is the name that -W takes, or NULL. */
void report_warning(Diagnostics *diagnostics, const char *check, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* An importer's warning. `kind` is its code, by which those past the limit are counted. */
void report_loss(Diagnostics *diagnostics, const char *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* A file could not be read or written. */
void report_io_error(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2, 3);

/* These five add to the last error or warning. */
void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void report_fix(Diagnostics *diagnostics, Span span, const char *replacement);
/* Its texts must last as long as the diagnostics. */
void report_titled_fix(Diagnostics *diagnostics, Fix fix);
/* The note "did you mean 'name'?"; nothing for NULL. */
void report_suggestion(Diagnostics *diagnostics, const char *name);
/* The same, with the fix of putting `name` in place of the text that the diagnostic is about. */
void report_correction(Diagnostics *diagnostics, const char *name);

/* Puts the records that have not been flushed in the order of their places, rather than that of the
 * passes that found them. Files come in the order of their first records. */
void diagnostics_sort(Diagnostics *diagnostics);
/* Gives the handler the records that it has not had. No note may be added to them afterwards. */
void diagnostics_flush(Diagnostics *diagnostics);

/* True once no more errors will be kept: costly work that only finds errors may stop. */
bool diagnostics_full(const Diagnostics *diagnostics);

#endif
