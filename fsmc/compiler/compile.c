/* The front end's passes, in order: read, parse or import, build the model, warn, check the names
 * for C. */
#include "compiler/compile.h"

#include "backend/emit.h"
#include "compiler/name_budget.h"
#include "import/import.h"
#include "syntax/parse.h"

/* `errors_before` is the count from before the tree was made. */
static void check_tree(Compilation *compilation, Arena *arena, Diagnostics *diagnostics,
                       const CompileOptions *options, size_t errors_before)
{
    diagnostics->stage = "model";
    compilation->model = model_build(arena, diagnostics, compilation->tree, &options->model);
    const Machine *machine = compilation->model.machine;
    if (diagnostics->errors == errors_before && machine) {
        run_checks(diagnostics, machine, &options->warnings);
    } else if (diagnostics->errors == errors_before && !options->allows_library) {
        report_error(diagnostics, (Span){compilation->source, 0, 0}, "this file holds no machine");
    }
    diagnostics_sort(diagnostics);
    diagnostics->stage = "c-name";
    if (diagnostics->errors == errors_before && machine &&
        (!options->checks_c_names ||
         (check_name_budget(diagnostics, machine) && emit_check_names(diagnostics, machine)))) {
        compilation->machine = machine;
    }
    diagnostics->stage = NULL;
}

Compilation compile_tree(Arena *arena, Diagnostics *diagnostics, const Tree *tree,
                         const CompileOptions *options)
{
    Compilation compilation = {.source = tree->source, .tree = tree};
    check_tree(&compilation, arena, diagnostics, options, diagnostics->errors);
    return compilation;
}

static Compilation compile_imported(Arena *arena, Diagnostics *diagnostics, const char *path,
                                    const CompileOptions *options)
{
    const Tree *tree =
        import_file(arena, diagnostics, options->model.loader, path, &options->import);
    tree = tree ? import_as_source(arena, diagnostics, tree) : NULL;
    diagnostics_sort(diagnostics);
    return tree ? compile_tree(arena, diagnostics, tree, options) : (Compilation){0};
}

Compilation compile_file(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const CompileOptions *options)
{
    if (options->import.format || import_format_of(path)) {
        return compile_imported(arena, diagnostics, path, options);
    }
    const size_t errors_before = diagnostics->errors;
    Compilation compilation = {.source =
                                   source_read(arena, diagnostics, options->model.loader, path)};
    if (!compilation.source) {
        return compilation;
    }
    diagnostics->stage = "syntax";
    compilation.tree = parse_what_survives(arena, diagnostics, compilation.source);
    check_tree(&compilation, arena, diagnostics, options, errors_before);
    return compilation;
}
