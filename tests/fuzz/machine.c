/* A .fsm file, through to warnings, C, diagrams and the formatter. */
#include "backend/emit.h"
#include "compile.h"
#include "draw/draw.h"
#include "fuzz.h"
#include "syntax/format/layout.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#include <string.h>

/* The options go by the input's length, so that any .fsm file is an input as it stands. */
static void generate(Arena *arena, const Machine *machine, size_t variety)
{
    Buffer header = {0};
    Buffer text = {0};
    EmitOptions options = {.stem = "m", .fast = variety & 1, .reflect = variety & 2};
    options.crowd = options.fast && variety & 8;
    const Tables *tables = variety & 16 ? tables_build_for_debugger(arena, machine, variety & 4)
                                        : tables_build_for_c(arena, machine, variety & 4);
    emit_c(arena, tables, &options, &header, &text);
    DrawOptions view = {.depth = (unsigned)(variety % 3), .no_actions = variety % 5 == 0};
    draw_dot(&text, machine, &view);
    draw_mermaid(&text, machine, &view);
    draw_plantuml(&text, machine, &view);
    buffer_free(&header);
    buffer_free(&text);
}

static const Source *source_of(Diagnostics *diagnostics, Buffer *text)
{
    const Source *source = source_from_bytes(diagnostics->arena, diagnostics, "m.fsm",
                                             buffer_text(text), text->length);
    buffer_free(text);
    REQUIRE(source);
    return source;
}

/* Equal for two files exactly if their trees are. */
static const Source *printed(Diagnostics *diagnostics, const Source *source)
{
    const Tree *tree = parse_file(diagnostics->arena, diagnostics, source);
    REQUIRE(tree && diagnostics->errors == 0);
    Buffer text = {0};
    print_tree(&text, tree);
    return source_of(diagnostics, &text);
}

static void format(Arena *arena, const Source *source)
{
    Diagnostics silent = {.arena = arena};
    Buffer text = {0};
    if (!layout_source(&text, &silent, source)) {
        return;
    }
    const Source *once = source_of(&silent, &text);
    REQUIRE(layout_source(&text, &silent, once));
    REQUIRE(strcmp(once->text, source_of(&silent, &text)->text) == 0);

    const Source *tree = printed(&silent, source);
    REQUIRE(strcmp(tree->text, printed(&silent, once)->text) == 0);
    REQUIRE(strcmp(tree->text, printed(&silent, tree)->text) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = discarding_diagnostics(&arena);
    const Source *source = source_from_bytes(&arena, &diagnostics, "m.fsm", data, size);
    if (source) {
        const Machine *machine = compile_source(&arena, &diagnostics, source);
        if (machine) {
            generate(&arena, machine, size);
        }
        format(&arena, source);
    }
    arena_free(&arena);
    return 0;
}
