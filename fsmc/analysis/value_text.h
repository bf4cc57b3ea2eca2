/* A value as text. Nothing here depends on the locale, since fsmc never sets LC_NUMERIC. */
#ifndef FSMC_ANALYSIS_VALUE_TEXT_H
#define FSMC_ANALYSIS_VALUE_TEXT_H

#include "base/buffer.h"
#include "model/machine.h"

typedef enum Notation {
    NOTATION_TRACE,  /* Scout, 1500, 0.100000001, nan */
    NOTATION_SCRIPT, /* Role.Scout, 1500ms, 0.1, 0.0 / 0.0: it reads back as the same value */
} Notation;

void text_value(Buffer *out, const Machine *machine, const Type *type, Value value,
                Notation notation);
void text_duration(Buffer *out, const Machine *machine, int64_t units);

#endif
