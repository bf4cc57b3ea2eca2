/* For the programs that test the verifier on files. */
#ifndef TESTS_VERIFY_READ_MACHINE_H
#define TESTS_VERIFY_READ_MACHINE_H

#include "cli/messages.h"
#include "compiler/compile.h"
#include "platform/files.h"

/* Exits if the file has errors. */
static inline const Machine *read_machine(Arena *arena, const char *path)
{
    MessagePrinter printer = message_printer(stderr);
    Diagnostics diagnostics = {.arena = arena, .handler = &printer.handler};
    const CompileOptions options = {.model = {.loader = &disk_loader}, .warnings = {.none = true}};
    const Machine *machine = compile_file(arena, &diagnostics, path, &options).machine;
    diagnostics_flush(&diagnostics);
    if (!machine) {
        exit(EXIT_FAILURE);
    }
    return machine;
}

#endif
