/* An SCXML document. What the importer accepts must print as a file that the compiler accepts. */
#include "import/scxml/scxml.h"
#include "compile.h"
#include "fuzz.h"
#include "import/common/xml.h"
#include "syntax/print.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = discarding_diagnostics(&arena);
    const Source *source = xml_decode(&arena, &diagnostics, "m.scxml", (const char *)data, size);
    const Tree *tree =
        source ? scxml_import(&arena, &diagnostics, source, &(ImportOptions){.name = "m"}) : NULL;
    const CompileOptions options = {.checks_c_names = true};
    const Machine *machine =
        tree ? compile_tree(&arena, &diagnostics, tree, &options).machine : NULL;
    diagnostics_flush(&diagnostics);
    REQUIRE(machine || diagnostics.errors > 0);
    if (machine) {
        Buffer text = {0};
        print_tree(&text, tree);
        source = source_from_bytes(&arena, &diagnostics, "m.fsm", text.bytes, text.length);
        REQUIRE(source && compile_source(&arena, &diagnostics, source));
        buffer_free(&text);
    }
    arena_free(&arena);
    return 0;
}
