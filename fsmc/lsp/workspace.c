/* Documents live on the heap, since they come and go for as long as the server runs. */
#include "lsp/workspace.h"

#include "platform/files.h"
#include "platform/folders.h"
#include "platform/path.h"
#include "platform/uri.h"
#include "syntax/grammar.h"

#include <ctype.h>

/* An editor may give a home folder as the workspace, and no request should wait long for that. */
enum { SEARCH_LIMIT = 100000 };

static char *copy_text(const char *text)
{
    char *copy = strdup(text);
    if (copy == NULL) {
        out_of_memory();
    }
    return copy;
}

static void remove_document(Document **link)
{
    Document *document = *link;
    *link = document->next;
    free(document->uri);
    free(document->path);
    free(document->identity);
    buffer_free(&document->text);
    buffer_free(&document->imports);
    free(document);
}

void workspace_free(Workspace *workspace)
{
    while (workspace->documents != NULL) {
        remove_document(&workspace->documents);
    }
    json_decref(workspace->folders);
    *workspace = (Workspace){0};
}

void workspace_set_folder(Workspace *workspace, const char *uri, bool is_included)
{
    workspace->folders = workspace->folders != NULL ? workspace->folders : json_object();
    if (uri != NULL && is_included) {
        json_object_set_new(workspace->folders, uri, json_true());
    } else if (uri != NULL) {
        json_object_del(workspace->folders, uri);
    }
    workspace->was_searched = false;
}

Document *workspace_find_open(const Workspace *workspace, const char *uri)
{
    Document *document = workspace->documents;
    while (document != NULL && !(document->is_open && strcmp(document->uri, uri) == 0)) {
        document = document->next;
    }
    return document;
}

Document *workspace_find(const Workspace *workspace, const char *identity)
{
    Document *found = NULL;
    for (Document *document = workspace->documents; document != NULL; document = document->next) {
        if ((found == NULL || document->is_open) && strcmp(document->identity, identity) == 0) {
            found = document;
        }
    }
    return found;
}

Document *workspace_add(Workspace *workspace, const char *uri)
{
    Document **link = &workspace->documents;
    while (*link != NULL && strcmp((*link)->uri, uri) != 0) {
        link = &(*link)->next;
    }
    if (*link != NULL) {
        return *link;
    }
    *link = malloc(sizeof(Document));
    if (*link == NULL) {
        out_of_memory();
    }
    Arena arena = {0};
    const char *path = uri_to_path(&arena, uri, NATIVE_PATHS);
    **link = (Document){.uri = copy_text(uri),
                        .path = copy_text(path != NULL ? path : uri),
                        .identity = copy_text(path != NULL ? path_resolve(&arena, path) : uri)};
    arena_free(&arena);
    return *link;
}

/* In lower case, because some file systems ignore case. */
static const char *import_key(Arena *arena, const char *path)
{
    char *key = arena_printf(arena, "/%s/", path_name(path));
    for (char *at = key; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return key;
}

void document_read_imports(Document *document)
{
    Arena arena = {0};
    Diagnostics ignored = {.arena = &arena};
    const Source *source = NULL;
    if (document->is_open) {
        source = source_from_bytes(&arena, &ignored, document->path, buffer_text(&document->text),
                                   document->text.length);
    } else if (disk_loader.identify(&disk_loader, &arena, document->path) != NULL) {
        source = source_read(&arena, &ignored, &disk_loader, document->path);
    }
    buffer_truncate(&document->imports, 0);
    if (source != NULL && strstr(source->text, "import") != NULL) {
        TokenList tokens = tokens_scan(&ignored, (Span){source, 0, (uint32_t)source->length});
        for (size_t i = 0; i < tokens.count; i++) {
            const Token token = tokens.items[i];
            if (token.kind == TOKEN_STRING && token.end - token.start >= 2) {
                const Span path = {source, token.start + 1, token.end - 1};
                buffer_add(&document->imports, import_key(&arena, span_text(&arena, path)));
            }
        }
        tokens_free(&tokens);
    }
    arena_free(&arena);
}

DocumentList workspace_importers(Arena *arena, const Workspace *workspace, const char *path)
{
    DocumentList importers = {0};
    Map listed = {0};
    for (size_t done = 0; path != NULL; done++) {
        const char *key = import_key(arena, path);
        for (Document *other = workspace->documents; other != NULL; other = other->next) {
            if (strstr(buffer_text(&other->imports), key) && !map_get(&listed, other->uri)) {
                map_put(&listed, arena, other->uri, other);
                PUSH(arena, importers, other);
            }
        }
        path = done < importers.count ? importers.items[done]->path : NULL;
    }
    return importers;
}

typedef struct FolderSearch {
    Workspace *workspace;
    Arena arena;
    VECTOR(const char *) waiting;
    size_t entries;
} FolderSearch;

static void note_file(FolderSearch *search, const char *path)
{
    Arena *arena = &search->arena;
    Document *document = workspace_find(search->workspace, path_resolve(arena, path));
    if (document == NULL) {
        document = workspace_add(search->workspace, uri_from_path(arena, path, NATIVE_PATHS));
    }
    if (!document->is_open && !document->was_found) {
        document_read_imports(document);
    }
    document->was_found = true;
}

static void search_folder(FolderSearch *search, const char *folder, bool descends)
{
    Arena *arena = &search->arena;
    const FolderListing listing = folder_list(arena, folder);
    search->entries += listing.count;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry entry = listing.items[i];
        if (!entry.is_folder && is_source_name(entry.name)) {
            note_file(search, path_join(arena, folder, entry.name));
        } else if (entry.is_folder && descends && strcmp(entry.name, "node_modules") != 0) {
            const char *inner = path_join(arena, folder, entry.name);
            PUSH(arena, search->waiting, inner);
        }
    }
}

bool is_source_name(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending != NULL && strcmp(ending, ".fsm") == 0;
}

void workspace_search(Workspace *workspace)
{
    FolderSearch search = {.workspace = workspace};
    for (Document *document = workspace->documents; document != NULL; document = document->next) {
        document->was_found = false;
    }
    for (void *at = json_object_iter(workspace->folders); at != NULL;
         at = json_object_iter_next(workspace->folders, at)) {
        const char *folder = uri_to_path(&search.arena, json_object_iter_key(at), NATIVE_PATHS);
        if (folder != NULL) {
            PUSH(&search.arena, search.waiting, folder);
        }
    }
    /* Breadth first, so that it is the deepest folders that a limit leaves out. */
    size_t done = 0;
    for (; done < search.waiting.count && search.entries < SEARCH_LIMIT; done++) {
        search_folder(&search, search.waiting.items[done], true);
    }
    for (Document *document = workspace->documents; document != NULL; document = document->next) {
        if (document->is_open && !document->was_found) {
            search_folder(&search, path_folder(&search.arena, document->path), false);
        }
    }
    for (Document **link = &workspace->documents; *link != NULL;) {
        const Document *document = *link;
        if (document->is_open || document->was_found || document->has_problems) {
            link = &(*link)->next;
        } else {
            remove_document(link);
        }
    }
    workspace->was_searched = true;
    workspace->is_too_large = done < search.waiting.count;
    arena_free(&search.arena);
}
