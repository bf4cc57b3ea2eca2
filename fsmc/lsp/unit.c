/* The compiler's loader over the workspace, and spans as the protocol gives them. */
#include "lsp/unit.h"

#include "lsp/positions.h"
#include "lsp/rpc.h"
#include "platform/files.h"
#include "platform/folders.h"
#include "platform/uri.h"

#include <errno.h>

SourceFile *snapshot_file(Snapshot *snapshot, const char *path)
{
    Arena *arena = snapshot->arena;
    SourceFile *file = map_get(&snapshot->files, path);
    if (file != NULL) {
        return file;
    }
    path = arena_printf(arena, "%s", path);
    const char *identity = path_resolve(arena, path);
    file = map_get(&snapshot->files, identity);
    if (file == NULL) {
        const Document *known = workspace_find(snapshot->workspace, identity);
        file = NEW(arena, SourceFile);
        file->identity = identity;
        file->uri = known != NULL ? arena_printf(arena, "%s", known->uri)
                                  : uri_from_path(arena, identity, NATIVE_PATHS);
        file->open = known != NULL && known->is_open ? known : NULL;
        file->has_mark =
            file->open != NULL && strncmp(buffer_text(&known->text), "\xEF\xBB\xBF", 3) == 0;
        map_put(&snapshot->files, arena, identity, file);
    }
    map_put(&snapshot->files, arena, path, file);
    return file;
}

static const char *identify_file(const Loader *loader, Arena *arena, const char *path)
{
    const SourceFile *file = snapshot_file(((const Snapshot *)loader)->self, path);
    const bool exists = file->open != NULL || disk_loader.identify(&disk_loader, arena, path);
    return exists ? file->identity : NULL;
}

static int read_file(const Loader *loader, const char *path, Buffer *bytes)
{
    Snapshot *snapshot = ((const Snapshot *)loader)->self;
    const SourceFile *file = snapshot_file(snapshot, path);
    if (file->replacement != NULL) {
        buffer_add(bytes, file->replacement);
    } else if (file->open != NULL) {
        buffer_add_bytes(bytes, buffer_text(&file->open->text), file->open->text.length);
    } else {
        /* Reading a pipe, or "-", would stop the server. */
        const bool is_file = identify_file(loader, snapshot->arena, path) && strcmp(path, "-") != 0;
        return is_file ? disk_loader.read(&disk_loader, path, bytes) : ENOENT;
    }
    return 0;
}

void snapshot_start(Snapshot *snapshot, Arena *arena, const Workspace *workspace,
                    const CompileOptions *options)
{
    *snapshot = (Snapshot){{read_file, identify_file}, snapshot, arena, workspace, *options, {0}};
    snapshot->options.model.loader = &snapshot->loader;
    snapshot->options.model.lists_references = true;
    snapshot->options.model.is_tolerant = true;
    snapshot->options.allows_library = true;
    snapshot->options.checks_c_names = true;
}

Unit *unit_compile(Snapshot *snapshot, const char *path)
{
    Unit *unit = NEW(snapshot->arena, Unit);
    unit->file = snapshot_file(snapshot, path);
    unit->path = arena_printf(snapshot->arena, "%s", path);
    unit->diagnostics.arena = snapshot->arena;
    unit->compilation = compile_file(snapshot->arena, &unit->diagnostics, path, &snapshot->options);
    return unit;
}

json_t *range_of(Snapshot *snapshot, Span span)
{
    return range_of_span(span, file_of(snapshot, span)->has_mark);
}

json_t *location_of(Snapshot *snapshot, Span span)
{
    return json_pack("{ss so}", "uri", file_of(snapshot, span)->uri, "range",
                     range_of(snapshot, span));
}

json_t *edit_of(Snapshot *snapshot, Span span, const char *text)
{
    const Document *open = file_of(snapshot, span)->open;
    const char *original = open != NULL ? buffer_text(&open->text) : "";
    const bool has_crlf = strncmp(original + strcspn(original, "\r\n"), "\r\n", 2) == 0;
    Buffer lines = {0};
    for (; *text != '\0'; text++) {
        buffer_add(&lines, *text == '\n' && has_crlf ? "\r" : "");
        buffer_add_char(&lines, *text);
    }
    json_t *edit = json_pack("{so so}", "range", range_of(snapshot, span), "newText",
                             rpc_text(buffer_text(&lines)));
    buffer_free(&lines);
    return edit;
}

void add_change(Snapshot *snapshot, json_t *changes, Span span, const char *text)
{
    const char *uri = file_of(snapshot, span)->uri;
    if (json_object_get(changes, uri) == NULL) {
        json_object_set_new(changes, uri, json_array());
    }
    json_array_append_new(json_object_get(changes, uri), edit_of(snapshot, span, text));
}
