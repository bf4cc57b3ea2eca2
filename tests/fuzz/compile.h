/* The compiler's front half, for the targets that read a machine. */
#ifndef TESTS_FUZZ_COMPILE_H
#define TESTS_FUZZ_COMPILE_H

#include "compiler/compile.h"

#include <stdio.h>

FILE *discarding_stream(void);
/* Messages are laid out like any others, and then thrown away. */
Diagnostics discarding_diagnostics(Arena *arena);

/* NULL after errors. An import is one, because a fuzzer must not choose what is opened. */
const Machine *compile_source(Arena *arena, Diagnostics *diagnostics, const Source *source);

/* Imports the data in one of IMPORT_FORMATS. What the importer accepts must print as a file that
 * the compiler accepts. */
void require_sound_import(const char *format, const uint8_t *data, size_t size);

#endif
