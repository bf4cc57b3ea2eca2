/* The .fsm files that the server knows of: those that the editor has open, with their text, and the
 * others in its folders, with only the names that they import. Nothing compiled is kept here. */
#ifndef FSMC_LSP_WORKSPACE_H
#define FSMC_LSP_WORKSPACE_H

#include "base/map.h"
#include "base/source.h"

#include <jansson.h>

typedef struct Document {
    char *uri;
    char *path;     /* as the URI spells it; the URI itself if that names no file */
    char *identity; /* the same for every spelling */
    bool is_open;
    Buffer text; /* these two, while it is open */
    json_int_t version;
    Buffer imports; /* the last part of each imported path, in lower case, between "/" */

    bool is_stale;     /* its diagnostics may have changed */
    bool has_problems; /* some were published */
    bool was_found;    /* by the latest search of the folders */
    struct Document *next;
} Document;

typedef VECTOR(Document *) DocumentList;

/* Zeroed, it is empty and ready. */
typedef struct Workspace {
    Document *documents;
    json_t *folders; /* their URIs, as the keys of an object */
    bool was_searched;
    bool is_too_large; /* the latest search gave up */
} Workspace;

void workspace_free(Workspace *workspace);
void workspace_set_folder(Workspace *workspace, const char *uri, bool is_included);
/* Finds the files in the folders, and beside the open documents, and reads what they import. It
 * may free any document that is closed. */
void workspace_search(Workspace *workspace);
/* Whether a file of this name is one that the search takes. */
bool is_source_name(const char *name);

/* NULL if no open document has the URI. */
Document *workspace_find_open(const Workspace *workspace, const char *uri);
/* An open one, if there is one; NULL if none is known. */
Document *workspace_find(const Workspace *workspace, const char *identity);
/* Finds the document, or adds a closed one. */
Document *workspace_add(Workspace *workspace, const char *uri);

/* Call it when the text has changed, in the editor or on disk. */
void document_read_imports(Document *document);
/* The documents that may import a file, directly or not. Only the last part of each path is
 * compared, so compiling one of them may show that it does not. */
DocumentList workspace_importers(Arena *arena, const Workspace *workspace, const char *path);

#endif
