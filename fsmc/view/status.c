#include "view/status.h"

#include "sim/text.h"

/* The line that a span begins in, unless it is too long to be of help. */
static json_t *describe_line(Span span)
{
    enum { LONGEST_LINE = 400 };
    if (!span.source) {
        return NULL;
    }
    span = span_place(span);
    const char *line = &span.source->text[span.start];
    while (line > span.source->text && line[-1] != '\n') {
        line--;
    }
    line += strspn(line, " \t");
    const size_t length = strcspn(line, "\n");
    return length <= LONGEST_LINE ? json_stringn(line, length) : NULL;
}

static json_t *describe_diagnostic(const Diagnostic *diagnostic)
{
    json_t *notes = json_array();
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        Buffer text = {0};
        if (note->span.source) {
            text_place(&text, note->span);
            buffer_add(&text, ": ");
        }
        buffer_add(&text, note->message);
        (void)json_array_append_new(notes, take_json_text(&text));
    }
    return json_pack("{s:o, s:o*, s:o*, s:o}", "message", json_text(diagnostic->message), "place",
                     json_place(diagnostic->span), "line", describe_line(diagnostic->span), "notes",
                     notes);
}

json_t *describe_errors(const Diagnostics *diagnostics)
{
    json_t *errors = json_array();
    for (size_t i = 0; i < diagnostics->records.count; i++) {
        if (diagnostics->records.items[i]->severity == SEVERITY_ERROR) {
            (void)json_array_append_new(errors, describe_diagnostic(diagnostics->records.items[i]));
        }
    }
    return errors;
}

json_t *describe_status(const History *history, const char *title)
{
    json_t *faults = json_array();
    for (size_t i = 0; i < history->faults.count; i++) {
        json_t *fault = describe_diagnostic(history->faults.items[i].diagnostic);
        (void)json_object_set_new(fault, "step",
                                  json_integer((json_int_t)history->faults.items[i].step));
        (void)json_array_append_new(faults, fault);
    }
    const InstanceIdList ids =
        history->replay ? replay_instances(history->replay) : (InstanceIdList){0};
    json_t *instances = json_array();
    for (size_t i = 0; i < ids.count; i++) {
        (void)json_array_append_new(instances, json_integer(ids.items[i]));
    }
    return json_pack("{s:i, s:i, s:I, s:o, s:b, s:b, s:b, s:o, s:I, s:o, s:[]}", "edition", 0,
                     "run", 0, "words", (json_int_t)word_count(&history->tracer.words), "title",
                     json_text(title), "simulates", false, "following", false, "canUndo", false,
                     "instances", instances, "instance",
                     (json_int_t)(history->replay ? replay_instance(history->replay) : 0), "faults",
                     faults, "errors");
}
