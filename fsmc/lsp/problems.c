/* Diagnostics, and their fixes as code actions. A document's diagnostics are those of compiling it,
 * so one that lies in an imported file is shown at the use or the import that leads there. */
#include "lsp/features.h"
#include "platform/path.h"

/* Follows imports back from a source to the unit's own, or gives the start of that. */
static Span import_leading_to(const Unit *unit, const Source *source)
{
    const ReferenceList *references = &unit->compilation.model.references;
    /* A walk in breadth, since imports may form a cycle. */
    Arena arena = {0};
    VECTOR(const Source *) reached = {0};
    Map seen = {0};
    Span found = {0};
    PUSH(&arena, reached, source);
    for (size_t done = 0; done < reached.count && found.source == NULL; done++) {
        for (size_t i = 0; i < references->count && found.source == NULL; i++) {
            const Reference *import = &references->items[i];
            const Source *importer = import->use.source;
            if (import->declaration.source != reached.items[done] || import->declaration.end > 0) {
                continue;
            }
            if (importer == unit->compilation.source) {
                found = import->use;
            } else if (map_get(&seen, importer->path) == NULL) {
                map_put(&seen, &arena, importer->path, &seen);
                PUSH(&arena, reached, importer);
            }
        }
    }
    arena_free(&arena);
    return found;
}

static bool is_own(Snapshot *snapshot, const Unit *unit, Span span)
{
    return span.source != NULL && file_of(snapshot, span) == unit->file;
}

static Span place_of(Snapshot *snapshot, const Unit *unit, const Diagnostic *diagnostic)
{
    if (is_own(snapshot, unit, diagnostic->span)) {
        return diagnostic->span;
    }
    /* The last note with a place is the one that names the use of a submachine. */
    for (size_t i = diagnostic->notes.count; i > 0; i--) {
        if (is_own(snapshot, unit, diagnostic->notes.items[i - 1].span)) {
            return diagnostic->notes.items[i - 1].span;
        }
    }
    const Span import = import_leading_to(unit, diagnostic->span.source);
    return import.source != NULL ? import : source_start(snapshot->arena, unit->path);
}

static void add_related(Snapshot *snapshot, json_t *related, Span span, const char *message)
{
    /* A -D option has a place too, but not in a file. */
    if (span.source != NULL &&
        snapshot->loader.identify(&snapshot->loader, snapshot->arena, span.source->path) != NULL) {
        json_array_append_new(related, json_pack("{so so}", "location", location_of(snapshot, span),
                                                 "message", rpc_text(message)));
    }
}

static json_t *describe_problem(Snapshot *snapshot, const Unit *unit, const Diagnostic *diagnostic)
{
    static const int severities[] = {
        [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_REMARK] = 3};
    Buffer message = {0};
    json_t *related = json_array();
    const Span span = diagnostic->span;
    if (span.source != NULL && !is_own(snapshot, unit, span)) {
        buffer_printf(&message, "%s:%u: ", path_name(span.source->path), span_line(span));
        add_related(snapshot, related, span, diagnostic->message);
    }
    buffer_add(&message, diagnostic->message);
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        add_related(snapshot, related, note->span, note->message);
        if (note->span.source == NULL) {
            buffer_printf(&message, "\n%s", note->message);
        }
    }
    const char *code = diagnostic->has_option
                           ? arena_printf(snapshot->arena, "-W%s", diagnostic->code)
                           : diagnostic->code;
    json_t *problem = json_pack(
        "{so si ss ss so so}", "range", range_of(snapshot, place_of(snapshot, unit, diagnostic)),
        "severity", severities[diagnostic->severity], "source", "fsmc", "code", code, "message",
        rpc_text(buffer_text(&message)), "relatedInformation", related);
    buffer_free(&message);
    return problem;
}

static bool imports_open_file(Snapshot *snapshot, const Unit *unit)
{
    const ReferenceList *references = &unit->compilation.model.references;
    for (size_t i = 0; i < references->count; i++) {
        const Span declaration = references->items[i].declaration;
        if (declaration.end == 0 && file_of(snapshot, declaration)->open != NULL) {
            return true;
        }
    }
    return false;
}

/* A closed document has diagnostics for as long as it imports an open one. */
static json_t *list_problems(const LspServer *server, const Document *document)
{
    json_t *problems = json_array();
    if (!document->is_open &&
        (document->imports.length == 0 ||
         workspace_find(&server->workspace, document->identity) != document)) {
        return problems;
    }
    Arena arena = {0};
    Snapshot snapshot;
    snapshot_start(&snapshot, &arena, &server->workspace, &server->options);
    const Unit *unit = unit_compile(&snapshot, document->path);
    const bool is_shown = document->is_open || imports_open_file(&snapshot, unit);
    for (size_t i = 0; is_shown && i < unit->diagnostics.records.count; i++) {
        json_array_append_new(
            problems, describe_problem(&snapshot, unit, unit->diagnostics.records.items[i]));
    }
    arena_free(&arena);
    return problems;
}

static void publish(LspServer *server, Document *document)
{
    json_t *problems = list_problems(server, document);
    const bool is_news = document->is_open || document->has_problems || json_array_size(problems);
    document->has_problems = json_array_size(problems) > 0;
    document->is_stale = false;
    if (!is_news) {
        json_decref(problems);
        return;
    }
    rpc_call(&server->output, NULL, "textDocument/publishDiagnostics",
             json_pack("{ss so* so}", "uri", document->uri, "version",
                       document->is_open ? json_integer(document->version) : NULL, "diagnostics",
                       problems));
}

void lsp_publish(LspServer *server)
{
    for (Document *document = server->workspace.documents;
         document != NULL && server->phase == LSP_SERVING; document = document->next) {
        if (document->is_stale) {
            publish(server, document);
        }
    }
}

static const char *title_of(Arena *arena, Fix fix)
{
    const char *old = span_text(arena, fix.span);
    if (fix.title != NULL) {
        return fix.title;
    }
    if (old[0] == '\0') {
        return arena_printf(arena, "Insert '%s'", fix.replacement + strspn(fix.replacement, " "));
    }
    return fix.replacement[0] == '\0'
               ? arena_printf(arena, "Delete '%s'", old)
               : arena_printf(arena, "Change '%s' to '%s'", old, fix.replacement);
}

json_t *handle_code_action(LspCall *call)
{
    TextPosition from;
    TextPosition to;
    if (!position_read(rpc_get(call->params, "range.start"), &from) ||
        !position_read(rpc_get(call->params, "range.end"), &to)) {
        return call_fail(call, RPC_INVALID_PARAMS, "'range' must have a start and an end");
    }
    json_t *actions = json_array();
    const json_t *only = rpc_get(call->params, "context.only");
    if (json_array_size(only) > 0 && !rpc_lists(only, "quickfix") && !rpc_lists(only, "")) {
        return actions;
    }
    Snapshot *snapshot = &call->snapshot;
    const Unit *unit = unit_compile(snapshot, call->path);
    for (size_t i = 0; i < unit->diagnostics.records.count; i++) {
        const Diagnostic *diagnostic = unit->diagnostics.records.items[i];
        const Fix fix = diagnostic->fix;
        /* The caret need only be on the line, since a missing ";" is a very small target. */
        const Span place = place_of(snapshot, unit, diagnostic);
        if (!is_own(snapshot, unit, fix.span) || span_line(place) - 1 > to.line ||
            span_line((Span){place.source, place.end, place.end}) - 1 < from.line) {
            continue;
        }
        json_t *changes = json_object();
        add_change(snapshot, changes, fix.span, fix.replacement);
        json_t *action = json_pack("{so ss s[o] sb s{so}}", "title",
                                   rpc_text(title_of(call->arena, fix)), "kind", "quickfix",
                                   "diagnostics", describe_problem(snapshot, unit, diagnostic),
                                   "isPreferred", true, "edit", "changes", changes);
        const bool is_under_caret =
            place.start <= position_in_source(place.source, unit->file->has_mark, to) &&
            place.end >= position_in_source(place.source, unit->file->has_mark, from);
        json_array_insert_new(actions, is_under_caret ? 0 : json_array_size(actions), action);
    }
    return actions;
}
