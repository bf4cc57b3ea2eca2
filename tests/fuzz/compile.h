/* The compiler's front half, for the targets that read a machine. */
#ifndef TESTS_FUZZ_COMPILE_H
#define TESTS_FUZZ_COMPILE_H

#include "base/diagnostics.h"
#include "model/machine.h"

/* Messages are laid out like any others, and then thrown away. */
Diagnostics discarding_diagnostics(Arena *arena);

/* NULL after errors, and for a file with an import: a fuzzer must not choose what is opened. */
const Machine *compile_source(Arena *arena, Diagnostics *diagnostics, const Source *source);

#endif
