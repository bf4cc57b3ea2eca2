/* A machine as C text. */
#ifndef FSMC_BACKEND_EMIT_H
#define FSMC_BACKEND_EMIT_H

#include "backend/c/output.h"
#include "base/buffer.h"

/* For a machine whose names have been checked. */
void emit_c(Arena *arena, const Tables *tables, const EmitOptions *options, Buffer *header,
            Buffer *source);

#endif
