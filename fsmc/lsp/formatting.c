/* The layout of `fsmc fmt`, as an edit for each run of white space that differs, so that the caret,
 * marks and folds stay where they are. */
#include "lsp/features.h"
#include "syntax/format/tolerant.h"

/* NULL if the texts differ in more than white space. */
static json_t *list_edits(Snapshot *snapshot, const Source *source, const char *wanted)
{
    static const char blanks[] = " \t\n\v\f";
    json_t *edits = json_array();
    for (uint32_t at = 0;; at++, wanted++) {
        const char *text = source->text + at;
        const uint32_t old_length = (uint32_t)strspn(text, blanks);
        const size_t new_length = strspn(wanted, blanks);
        if (old_length != new_length || memcmp(text, wanted, new_length) != 0) {
            const char *replacement = arena_copy_text(snapshot->arena, wanted, new_length);
            json_array_append_new(
                edits, edit_of(snapshot, (Span){source, at, at + old_length}, replacement));
        }
        at += old_length;
        wanted += new_length;
        if (source->text[at] != *wanted) {
            json_decref(edits);
            return NULL;
        }
        if (*wanted == '\0') {
            return edits;
        }
    }
}

json_t *handle_formatting(LspCall *call)
{
    const Source *source = call_source(call);
    Buffer formatted = {0};
    json_t *edits = source != NULL && layout_around_errors(&formatted, source)
                        ? list_edits(&call->snapshot, source, buffer_text(&formatted))
                        : NULL;
    buffer_free(&formatted);
    return edits;
}
