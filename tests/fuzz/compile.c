/* Parses and checks a machine as 'fsmc check' does. */
#include "compile.h"

#include "cli/messages.h"
#include "fuzz.h"
#include "import/import.h"

FILE *discarding_stream(void)
{
    static FILE *sink;
    if (!sink) {
        sink = fopen("/dev/null", "w");
    }
    REQUIRE(sink);
    return sink;
}

Diagnostics discarding_diagnostics(Arena *arena)
{
    MessagePrinter *printer = NEW(arena, MessagePrinter);
    *printer = message_printer(discarding_stream());
    return (Diagnostics){.arena = arena, .handler = &printer->handler};
}

typedef struct OneFile {
    Loader loader;
    const Source *source;
} OneFile;

static int read_the_file(const Loader *loader, const char *path, Buffer *bytes)
{
    (void)path;
    const Source *source = ((const OneFile *)loader)->source;
    buffer_add_bytes(bytes, source->text, source->length);
    return 0;
}

/* Every import then names the file itself, and nothing is read from the disk. */
static const char *identify_the_file(const Loader *loader, Arena *arena, const char *path)
{
    (void)loader;
    (void)arena;
    (void)path;
    return "the file";
}

const Machine *compile_source(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    const OneFile file = {{read_the_file, identify_the_file}, source};
    const CompileOptions options = {.model = {.loader = &file.loader, .lists_references = true},
                                    .warnings = {.all = true},
                                    .checks_c_names = true};
    const Machine *machine = compile_file(arena, diagnostics, source->path, &options).machine;
    REQUIRE((machine == NULL) == (diagnostics->errors > 0));
    diagnostics_flush(diagnostics);
    return machine;
}

void require_sound_import(const char *format, const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = discarding_diagnostics(&arena);
    const Tree *tree = import_bytes(&arena, &diagnostics, "m", (const char *)data, size,
                                    &(ImportOptions){.format = format, .diagram = 1});
    const CompileOptions options = {.checks_c_names = true};
    const Machine *machine =
        tree ? compile_tree(&arena, &diagnostics, tree, &options).machine : NULL;
    diagnostics_flush(&diagnostics);
    REQUIRE(machine || diagnostics.errors > 0);
    if (machine) {
        const Tree *printed = import_as_source(&arena, &diagnostics, tree);
        REQUIRE(printed && compile_tree(&arena, &diagnostics, printed, &options).machine);
        diagnostics_flush(&diagnostics);
    }
    arena_free(&arena);
}
