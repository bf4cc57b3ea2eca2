/* Decides which messages are kept, and in what order. */
#include "base/diagnostics.h"

/* Remembers the message, and says whether it had been reported before. */
static bool is_repeat(Diagnostics *diagnostics, const Diagnostic *draft, const char *message)
{
    Buffer key = {0};
    buffer_printf(&key, "%p:%lu:%s:%s", (const void *)draft->span.source,
                  (unsigned long)draft->span.start, draft->has_option ? draft->code : "", message);
    const bool repeat = map_get(&diagnostics->reported, buffer_text(&key)) != NULL;
    if (!repeat) {
        char *kept = buffer_finish(&key, diagnostics->arena);
        map_put(&diagnostics->reported, diagnostics->arena, kept, kept);
    }
    buffer_free(&key);
    return repeat;
}

static Diagnostic *keep(Diagnostics *diagnostics, Diagnostic draft)
{
    Diagnostic *record = NEW(diagnostics->arena, Diagnostic);
    *record = draft;
    PUSH(diagnostics->arena, diagnostics->records, record);
    return record;
}

static Diagnostic *keep_limit(Diagnostics *diagnostics, const char *things)
{
    const char *message =
        arena_printf(diagnostics->arena, "only the first %d %s are shown", MESSAGE_LIMIT, things);
    return keep(diagnostics,
                (Diagnostic){.severity = SEVERITY_REMARK, .code = "limit", .message = message});
}

static void count_omitted_warning(Diagnostics *diagnostics, const char *code)
{
    if (!diagnostics->warning_limit) {
        diagnostics->warning_limit = keep_limit(diagnostics, "warnings");
    }
    Diagnostic *remark = diagnostics->warning_limit;
    for (size_t i = 0; i < remark->omitted.count; i++) {
        if (strcmp(remark->omitted.items[i].code, code) == 0) {
            remark->omitted.items[i].count++;
            return;
        }
    }
    PUSH(diagnostics->arena, remark->omitted, ((CodeCount){code, 1}));
}

PRINTF_LIKE(3, 0)
static void report(Diagnostics *diagnostics, Diagnostic draft, const char *format,
                   va_list arguments)
{
    const bool is_error = draft.severity == SEVERITY_ERROR;
    size_t *distinct = is_error ? &diagnostics->distinct_errors : &diagnostics->distinct_warnings;
    ++*(is_error ? &diagnostics->errors : &diagnostics->warnings);
    diagnostics->muted = true;
    if (is_error && *distinct > MESSAGE_LIMIT) {
        return;
    }
    if (!draft.code) {
        draft.code = diagnostics->stage ? diagnostics->stage : "input";
    }

    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    if (!is_repeat(diagnostics, &draft, buffer_text(&message))) {
        diagnostics->muted = ++*distinct > MESSAGE_LIMIT;
        if (!diagnostics->muted) {
            draft.message = buffer_finish(&message, diagnostics->arena);
            keep(diagnostics, draft);
        } else if (is_error) {
            keep_limit(diagnostics, "errors");
        } else {
            count_omitted_warning(diagnostics, draft.code);
        }
    }
    buffer_free(&message);
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, (Diagnostic){.severity = SEVERITY_ERROR, .span = span}, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, const char *check, Span span, const char *format, ...)
{
    const Diagnostic draft = {.severity = diagnostics->warnings_are_errors ? SEVERITY_ERROR
                                                                           : SEVERITY_WARNING,
                              .code = check,
                              .has_option = check != NULL,
                              .span = span};
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, draft, format, arguments);
    va_end(arguments);
}

void report_loss(Diagnostics *diagnostics, const char *kind, Span span, const char *format, ...)
{
    const Diagnostic draft = {.severity = diagnostics->warnings_are_errors ? SEVERITY_ERROR
                                                                           : SEVERITY_WARNING,
                              .code = kind,
                              .span = span};
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, draft, format, arguments);
    va_end(arguments);
}

void report_io_error(Diagnostics *diagnostics, const char *format, ...)
{
    diagnostics->io_failed = true;
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, (Diagnostic){.severity = SEVERITY_ERROR, .code = "io"}, format, arguments);
    va_end(arguments);
}

/* NULL if the last message was muted. */
static Diagnostic *last_record(const Diagnostics *diagnostics)
{
    if (diagnostics->muted) {
        return NULL;
    }
    assert(diagnostics->records.count > diagnostics->flushed);
    return diagnostics->records.items[diagnostics->records.count - 1];
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    Diagnostic *last = last_record(diagnostics);
    if (last) {
        va_list arguments;
        va_start(arguments, format);
        const Note note = {span, arena_vprintf(diagnostics->arena, format, arguments)};
        va_end(arguments);
        PUSH(diagnostics->arena, last->notes, note);
    }
}

void report_titled_fix(Diagnostics *diagnostics, Fix fix)
{
    Diagnostic *last = last_record(diagnostics);
    if (last) {
        last->fix = fix;
    }
}

void report_fix(Diagnostics *diagnostics, Span span, const char *replacement)
{
    const char *copy = arena_copy_text(diagnostics->arena, replacement, strlen(replacement));
    report_titled_fix(diagnostics, (Fix){span, copy, NULL});
}

void report_suggestion(Diagnostics *diagnostics, const char *name)
{
    if (name) {
        report_note(diagnostics, (Span){0}, "did you mean '%s'?", name);
    }
}

void report_correction(Diagnostics *diagnostics, const char *name)
{
    const Diagnostic *last = name ? last_record(diagnostics) : NULL;
    if (last) {
        report_suggestion(diagnostics, name);
        report_fix(diagnostics, last->span, name);
    }
}

typedef struct RankedRecord {
    size_t file;
    Diagnostic *record;
} RankedRecord;

static bool comes_before(RankedRecord a, RankedRecord b)
{
    return a.file != b.file ? a.file < b.file : a.record->span.start < b.record->span.start;
}

/* An insertion sort, which is stable; the limit keeps the records few. */
void diagnostics_sort(Diagnostics *diagnostics)
{
    const size_t first = diagnostics->flushed;
    const size_t count = diagnostics->records.count - first;
    RankedRecord *sorted = NEW_ARRAY(diagnostics->arena, RankedRecord, count);
    for (size_t i = 0; i < count; i++) {
        Diagnostic *record = diagnostics->records.items[first + i];
        RankedRecord ranked = {record->span.source ? i : SIZE_MAX, record};
        for (size_t j = 0; j < i; j++) {
            ranked.file =
                sorted[j].record->span.source == record->span.source ? sorted[j].file : ranked.file;
        }
        size_t place = i;
        for (; place > 0 && comes_before(ranked, sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = ranked;
    }
    for (size_t i = 0; i < count; i++) {
        diagnostics->records.items[first + i] = sorted[i].record;
    }
}

void diagnostics_flush(Diagnostics *diagnostics)
{
    while (diagnostics->handler && diagnostics->flushed < diagnostics->records.count) {
        diagnostics->handler->handle(diagnostics->handler,
                                     diagnostics->records.items[diagnostics->flushed++]);
    }
}

bool diagnostics_full(const Diagnostics *diagnostics)
{
    return diagnostics->distinct_errors > MESSAGE_LIMIT;
}
