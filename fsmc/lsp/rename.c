/* Renaming is tried before it is offered: the edited files are compiled, and it is refused if they
 * have a new error, or if any name has come to mean something else. So no rule of scope, and none
 * about names in C, is repeated here. */
#include "lsp/features.h"
#include "platform/path.h"
#include "syntax/token.h"

typedef struct Renaming {
    LspCall *call;
    const char *old_name;
    const char *new_name;
    OccurrenceList places; /* by file, and in order */
    Map runs;              /* by a file's identity, its part of those */
    Snapshot trial;
} Renaming;

/* The start of the message that gives a place. */
static const char *place_text(Arena *arena, Span span)
{
    return span.source == NULL
               ? ""
               : arena_printf(arena, "%s:%u: ", path_name(span.source->path), span_line(span));
}

static bool refuse_clash(const Renaming *renaming, Span span, const char *reason)
{
    LspCall *call = renaming->call;
    call_fail(call, RPC_REQUEST_FAILED, "cannot rename '%s' to '%s': %s%s", renaming->old_name,
              renaming->new_name, place_text(call->arena, span), reason);
    return false;
}

static bool is_name(Arena *arena, const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_from_bytes(arena, &diagnostics, "", text, strlen(text));
    if (source == NULL) {
        return false;
    }
    TokenList tokens = tokens_scan(&diagnostics, (Span){source, 0, (uint32_t)source->length});
    const Token first = tokens.items[0];
    tokens_free(&tokens);
    return diagnostics.errors == 0 && token_is_word(first.kind) &&
           first.end - first.start == strlen(text);
}

static void edit_trial_files(Renaming *renaming)
{
    Arena *arena = renaming->call->arena;
    const OccurrenceList places = renaming->places;
    for (size_t next = 0; next < places.count;) {
        const Source *source = places.items[next].span.source;
        SourceFile *file = file_of(&renaming->trial, places.items[next].span);
        OccurrenceList *run = NEW(arena, OccurrenceList);
        run->items = &places.items[next];
        Buffer text = {0};
        uint32_t copied = 0;
        for (; next < places.count && file_of(&renaming->trial, places.items[next].span) == file;
             next++, run->count++) {
            const Span span = places.items[next].span;
            buffer_add_bytes(&text, source->text + copied, span.start - copied);
            buffer_add(&text, renaming->new_name);
            copied = span.end;
        }
        buffer_add(&text, source->text + copied);
        file->replacement = buffer_finish(&text, arena);
        map_put(&renaming->runs, arena, file->identity, run);
    }
}

/* A key for where a span starts once the files are edited. `is_edited` says that it is from then.
 */
static const char *start_key(Renaming *renaming, Span span, bool is_edited)
{
    if (span.source == NULL) {
        return "";
    }
    const char *identity = file_of(&renaming->trial, span)->identity;
    const OccurrenceList *run = is_edited ? NULL : map_get(&renaming->runs, identity);
    size_t before = 0;
    for (size_t end = run != NULL ? run->count : 0; before < end;) {
        const size_t middle = before + (end - before) / 2;
        if (run->items[middle].span.start < span.start) {
            before = middle + 1;
        } else {
            end = middle;
        }
    }
    const size_t start =
        span.start + before * strlen(renaming->new_name) - before * strlen(renaming->old_name);
    return arena_printf(renaming->call->arena, "%zu@%s", start, identity);
}

static bool check_errors(Renaming *renaming, const Unit *before, const Unit *after)
{
    Map known = {0};
    for (size_t i = 0; i < before->diagnostics.records.count; i++) {
        Diagnostic *record = before->diagnostics.records.items[i];
        if (record->severity == SEVERITY_ERROR) {
            map_put(&known, renaming->call->arena, start_key(renaming, record->span, false),
                    record);
        }
    }
    for (size_t i = 0; i < after->diagnostics.records.count; i++) {
        const Diagnostic *record = after->diagnostics.records.items[i];
        if (record->severity == SEVERITY_ERROR &&
            map_get(&known, start_key(renaming, record->span, true)) == NULL) {
            return refuse_clash(renaming, record->span, record->message);
        }
    }
    return true;
}

/* An occurrence under either name, with a key for its place and its declaration's. */
typedef struct Binding {
    const Occurrence *occurrence;
    const char *key;
} Binding;

typedef struct Bindings {
    VECTOR(Binding) list;
    Map by_key;
} Bindings;

static Bindings list_bindings(Renaming *renaming, const NameIndex *index, bool is_edited)
{
    Arena *arena = renaming->call->arena;
    Bindings bindings = {0};
    for (size_t i = 0; i < index->occurrences.count; i++) {
        Occurrence *one = &index->occurrences.items[i];
        const char *name = span_text(arena, one->span);
        if (one->provenance <= OCCURS_IN_C &&
            (strcmp(name, renaming->old_name) == 0 || strcmp(name, renaming->new_name) == 0)) {
            const char *key = arena_printf(arena, "%s %s %s", one->unit->file->identity,
                                           start_key(renaming, one->span, is_edited),
                                           start_key(renaming, one->declaration, is_edited));
            PUSH(arena, bindings.list, ((Binding){one, key}));
            map_put(&bindings.by_key, arena, key, one);
        }
    }
    return bindings;
}

static bool check_bindings(Renaming *renaming, const NameIndex *before, const NameIndex *after)
{
    static const char reason[] = "the name here would come to mean something else";
    const Bindings old = list_bindings(renaming, before, false);
    const Bindings new = list_bindings(renaming, after, true);
    for (size_t i = 0; i < old.list.count; i++) {
        if (map_get(&new.by_key, old.list.items[i].key) == NULL) {
            return refuse_clash(renaming, old.list.items[i].occurrence->span, reason);
        }
    }
    for (size_t i = 0; i < new.list.count; i++) {
        const Occurrence *one = new.list.items[i].occurrence;
        /* A name that was unknown may become known: that is how a misspelling is mended. */
        const Unit *unit = map_get(&before->compiled, one->unit->file->identity);
        const bool may_be_mended = unit->diagnostics.errors > 0 &&
                                   one->provenance == OCCURS_CHECKED &&
                                   !name_is_builtin(renaming->new_name);
        if (!may_be_mended && map_get(&old.by_key, new.list.items[i].key) == NULL) {
            return refuse_clash(renaming, one->span, reason);
        }
    }
    return true;
}

static bool check_doubts(const Renaming *renaming, const NameIndex *index)
{
    for (size_t i = 0; i < index->occurrences.count; i++) {
        const Occurrence *one = &index->occurrences.items[i];
        if (one->provenance == OCCURS_UNKNOWN &&
            strcmp(span_text(renaming->call->arena, one->span), renaming->old_name) == 0 &&
            map_get(&renaming->runs, file_of(index->snapshot, one->span)->identity) != NULL) {
            return refuse_clash(renaming, one->span,
                                "an error hides which of the things of that name is meant here");
        }
    }
    return true;
}

static bool is_safe(Renaming *renaming, const NameIndex *before)
{
    LspCall *call = renaming->call;
    snapshot_start(&renaming->trial, call->arena, &call->server->workspace, &call->server->options);
    edit_trial_files(renaming);
    NameIndex after = {.snapshot = &renaming->trial};
    for (size_t i = 0; i < before->units.count; i++) {
        const Unit *unit = before->units.items[i];
        if (!check_errors(renaming, unit, index_add(&after, unit->path))) {
            return false;
        }
    }
    return check_doubts(renaming, before) && check_bindings(renaming, before, &after);
}

static OccurrenceList find_renamable(LspCall *call, NameIndex *index)
{
    const OccurrenceList subject = find_subject(call, index);
    if (subject.count == 0 || subject.items[0].declaration.end == 0) {
        call_fail(call, RPC_REQUEST_FAILED, "there is no declared name here to rename");
        return (OccurrenceList){0};
    }
    return subject;
}

json_t *handle_prepare_rename(LspCall *call)
{
    NameIndex index;
    const OccurrenceList subject = find_renamable(call, &index);
    if (subject.count == 0) {
        return NULL;
    }
    const Span span = subject.items[0].span;
    return json_pack("{so ss}", "range", range_of(&call->snapshot, span), "placeholder",
                     span_text(call->arena, span));
}

json_t *handle_rename(LspCall *call)
{
    Renaming renaming = {call, .new_name = json_string_value(rpc_get(call->params, "newName"))};
    if (renaming.new_name == NULL) {
        return call_fail(call, RPC_INVALID_PARAMS, "'newName' must be a string");
    }
    if (!is_name(call->arena, renaming.new_name)) {
        return call_fail(call, RPC_REQUEST_FAILED, "'%s' %s", renaming.new_name,
                         word_is_reserved(renaming.new_name)
                             ? "is a reserved word"
                             : "is not a name: use ASCII letters, digits and '_', and start with "
                               "no digit");
    }
    search_workspace(call->server);
    NameIndex index;
    const OccurrenceList subject = find_renamable(call, &index);
    if (subject.count == 0) {
        return NULL;
    }
    renaming.old_name = span_text(call->arena, subject.items[0].span);
    renaming.places = occurrences_everywhere(&index, subject);
    if (!is_safe(&renaming, &index)) {
        return NULL;
    }
    json_t *changes = json_object();
    for (size_t i = 0; i < renaming.places.count; i++) {
        add_change(&call->snapshot, changes, renaming.places.items[i].span, renaming.new_name);
    }
    return json_pack("{so}", "changes", changes);
}
