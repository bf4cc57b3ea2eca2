/* A file compiled as the editor sees it: an open document's text stands in for the file on disk.
 * Each message compiles what it needs afresh, in an arena that ends with it, so no answer can be
 * out of date and memory does not grow. */
#ifndef FSMC_LSP_UNIT_H
#define FSMC_LSP_UNIT_H

#include "compiler/compile.h"
#include "lsp/workspace.h"

/* A file, whichever unit has read it and under whatever name. Its sources all have the same text,
 * so an offset means the same in each. */
typedef struct SourceFile {
    const char *identity;
    const char *uri;
    const Document *open;    /* or NULL */
    const char *replacement; /* text to read in place of its own, or NULL */
    bool has_mark;           /* the editor's text starts with a byte-order mark */
} SourceFile;

/* What the units of one message share. Set it up with snapshot_start, and do not move it. */
typedef struct Snapshot {
    Loader loader;
    struct Snapshot *self; /* a Loader is const to its functions */
    Arena *arena;
    const Workspace *workspace;
    CompileOptions options;
    Map files; /* by each path, and by identity */
} Snapshot;

typedef struct Unit {
    const SourceFile *file;
    const char *path;
    Diagnostics diagnostics;
    Compilation compilation;
} Unit;

typedef VECTOR(Unit *) UnitList;

void snapshot_start(Snapshot *snapshot, Arena *arena, const Workspace *workspace,
                    const CompileOptions *options);
SourceFile *snapshot_file(Snapshot *snapshot, const char *path);
Unit *unit_compile(Snapshot *snapshot, const char *path);

static inline SourceFile *file_of(Snapshot *snapshot, Span span)
{
    return snapshot_file(snapshot, span.source->path);
}

/* As the protocol's Range and Location. */
json_t *range_of(Snapshot *snapshot, Span span);
json_t *location_of(Snapshot *snapshot, Span span);
/* A TextEdit. The text's lines are given the ends that the document's have. */
json_t *edit_of(Snapshot *snapshot, Span span, const char *text);
/* Adds one to the `changes` of a WorkspaceEdit. */
void add_change(Snapshot *snapshot, json_t *changes, Span span, const char *text);

#endif
