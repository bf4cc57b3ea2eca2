/* Parses and checks a machine as 'fsmc check' does. */
#include "compile.h"

#include "backend/emit.h"
#include "fuzz.h"
#include "model/model.h"
#include "syntax/parse.h"

Diagnostics discarding_diagnostics(Arena *arena)
{
    static FILE *sink;
    if (!sink) {
        sink = fopen("/dev/null", "w");
    }
    REQUIRE(sink);
    return (Diagnostics){.arena = arena, .stream = sink};
}

const Machine *compile_source(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    const Tree *tree = parse_file(arena, diagnostics, source);
    REQUIRE(tree || diagnostics->errors > 0);
    if (!tree) {
        return NULL;
    }
    for (size_t i = 0; i < tree->items.count; i++) {
        if (tree->items.items[i]->kind == ITEM_IMPORT) {
            return NULL;
        }
    }
    const Machine *machine = model_build(arena, diagnostics, tree, (FolderList){0});
    if (!machine || diagnostics->errors > 0) {
        return NULL;
    }
    return emit_check_names(diagnostics, machine) ? machine : NULL;
}
