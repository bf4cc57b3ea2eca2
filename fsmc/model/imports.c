/* Finds and parses imported files. A file is known by the identity that the loader gives it, so
 * that two spellings of its path read it once. The walk keeps its own stack: a chain of imports may
 * be any length. */
#include "model/builder.h"
#include "platform/path.h"
#include "syntax/parse.h"

#include <string.h>

typedef struct ImportWalk {
    Site site;
    const ModelOptions *options;
    Map files;
} ImportWalk;

static const char *file_identity(const ImportWalk *walk, const char *path)
{
    const Loader *loader = walk->options->loader;
    return loader != NULL ? loader->identify(loader, walk->site.builder->arena, path) : NULL;
}

/* Place 0 is beside the importing file, and the rest are the import folders. */
static const char *candidate_path(const ImportWalk *walk, const Item *import, const File *importer,
                                  size_t place)
{
    Arena *arena = walk->site.builder->arena;
    const char *folder = place > 0 ? walk->options->import_folders.items[place - 1]
                                   : path_folder(arena, importer->tree->source->path);
    return path_join(arena, folder, import->name.text);
}

static void report_cycle(const ImportWalk *walk, const Item *import, const File *importer,
                         const File *again)
{
    enum { MOST_NOTES = 8 };
    refuse(&walk->site, import->name.span, "imports form a cycle: '%s' is already being read",
           import->name.text);
    const File *file = importer;
    for (int notes = 0; file != again && file->importer != NULL && notes < MOST_NOTES; notes++) {
        const File *outer = file->importer;
        report_note(walk->site.builder->diagnostics,
                    outer->tree->items.items[outer->next_item - 1]->name.span,
                    "'%s' is imported here", file->tree->source->path);
        file = outer;
    }
}

static File *read_file(ImportWalk *walk, const char *path, const char *identity, File *importer)
{
    Builder *builder = walk->site.builder;
    File *file = NEW(builder->arena, File);
    map_put(&walk->files, builder->arena, identity, file);
    const Source *source =
        source_read(builder->arena, builder->diagnostics, walk->options->loader, path);
    if (source != NULL) {
        PUSH(builder->arena, builder->machine->sources, source);
        const char *stage = builder->diagnostics->stage;
        builder->diagnostics->stage = "syntax";
        file->tree = (walk->options->is_tolerant ? parse_what_survives : parse_file)(
            builder->arena, builder->diagnostics, source);
        builder->diagnostics->stage = stage;
    }
    if (file->tree == NULL) {
        builder->names_may_be_missing = true;
        return NULL;
    }
    builder->has_holes |= file->tree->partial;
    builder->names_may_be_missing |= file->tree->partial;
    file->importer = importer;
    file->open = true;
    return file;
}

/* Returns the file if it is new and could be parsed. */
static File *follow_import(ImportWalk *walk, const Item *import, File *importer)
{
    Builder *builder = walk->site.builder;
    for (size_t place = 0; place <= walk->options->import_folders.count; place++) {
        const char *path = candidate_path(walk, import, importer, place);
        const char *identity = file_identity(walk, path);
        if (identity == NULL) {
            continue;
        }
        File *known = map_get(&walk->files, identity);
        File *file = NULL;
        if (known == NULL) {
            /* A bare "-" would be standard input. */
            file = read_file(walk, strcmp(path, "-") == 0 ? "./-" : path, identity, importer);
            known = file;
        } else if (known->open) {
            report_cycle(walk, import, importer, known);
        }
        if (known != NULL && known->tree != NULL) {
            refer(&walk->site, import->name.span, (Span){known->tree->source, 0, 0});
            PUSH(builder->arena, importer->imports, known);
        }
        return file;
    }
    refuse(&walk->site, import->name.span, "cannot find the file '%s'", import->name.text);
    advise(&walk->site, "imports are looked for beside this file, then in each -I folder");
    builder->names_may_be_missing = true;
    return NULL;
}

/* Which C an imported file's declarations hold. */
typedef struct NeedsC {
    bool for_types;
    bool for_bodies;
} NeedsC;

static void find_needs(const ItemList *items, NeedsC *needs)
{
    for (size_t i = 0; i < items->count; i++) {
        const Item *item = items->items[i];
        if (item->kind == ITEM_SUBMACHINE) {
            find_needs(&item->items, needs);
        } else if (item->kind == ITEM_TYPE) {
            needs->for_types = true;
        } else if (item->kind == ITEM_ACTION || item->kind == ITEM_QUERY) {
            needs->for_bodies |= item->code.text != NULL;
        }
    }
}

/* An imported file's C comes along only where what is imported may depend on it. */
static void take_file_code(Builder *builder, const File *file)
{
    const Tree *tree = file->tree;
    const bool needs_all = file->importer == NULL || file->machine_is_used;
    NeedsC needs = {needs_all, needs_all};
    find_needs(&tree->items, &needs);
    for (size_t i = 0; i < tree->items.count; i++) {
        const Item *item = tree->items.items[i];
        if (item->kind == ITEM_CODE && needs.for_bodies) {
            PUSH(builder->arena, builder->machine->code, item->code);
        } else if (item->kind == ITEM_HEADER_CODE && (needs.for_types || needs.for_bodies)) {
            PUSH(builder->arena, builder->machine->header_code, item->code);
        }
    }
}

void take_code(Builder *builder, FileList files)
{
    for (size_t i = 0; i < files.count; i++) {
        take_file_code(builder, files.items[i]);
    }
}

FileList read_imports(Builder *builder, const Tree *tree, const ModelOptions *options)
{
    ImportWalk walk = {.site = {.builder = builder}, .options = options};
    FileList files = {0};
    File *file = NEW(builder->arena, File);
    *file = (File){.tree = tree, .open = true};
    PUSH(builder->arena, builder->machine->sources, tree->source);
    const char *identity = file_identity(&walk, tree->source->path);
    if (identity != NULL) {
        map_put(&walk.files, builder->arena, identity, file);
    }

    while (file != NULL && !builder->budget->exhausted) {
        if (file->next_item == file->tree->items.count) {
            PUSH(builder->arena, files, file);
            file->open = false;
            file = file->importer;
            continue;
        }
        const Item *item = file->tree->items.items[file->next_item++];
        File *imported = item->kind == ITEM_IMPORT ? follow_import(&walk, item, file) : NULL;
        file = imported != NULL ? imported : file;
    }
    return files;
}
