#include "analysis/value_text.h"

#include "model/model.h"
#include "syntax/number.h"

#include <inttypes.h>
#include <math.h>

static void add_float(Buffer *out, float real, Notation notation)
{
    const bool script = notation == NOTATION_SCRIPT;
    if (isnan(real)) {
        buffer_add(out, script ? "0.0 / 0.0" : "nan");
    } else if (isinf(real)) {
        buffer_printf(out, "%s%s", real < 0 ? "-" : "", script ? "1.0 / 0.0" : "inf");
    } else if (script) {
        buffer_add(out, number_spell_float(real).text);
    } else {
        buffer_printf(out, "%.9g", (double)real);
    }
}

void text_duration(Buffer *out, const Machine *machine, int64_t units)
{
    const int64_t clock = machine->clock_us;
    if (units > INT64_MAX / clock || units < -(INT64_MAX / clock)) {
        buffer_printf(out, "%" PRId64 " * %" PRId64 "us", units, clock);
        return;
    }
    /* Zero goes in the clock's own unit. */
    int64_t count = 0;
    const char *unit = number_largest_unit(units == 0 ? clock : units * clock, &count);
    buffer_printf(out, "%" PRId64 "%s", units == 0 ? 0 : count, unit);
}

void text_value(Buffer *out, const Machine *machine, const Type *type, Value value,
                Notation notation)
{
    switch (type->kind) {
    case TYPE_FLOAT:
        add_float(out, value.real, notation);
        return;
    case TYPE_BOOL:
        buffer_add(out, value.integer ? "true" : "false");
        return;
    case TYPE_ENUM:
        if (enum_member_name(type, value) == NULL) {
            break;
        }
        if (notation == NOTATION_SCRIPT) {
            buffer_printf(out, "%s.", type->name);
        }
        buffer_add(out, enum_member_name(type, value));
        return;
    case TYPE_TIME:
        if (notation == NOTATION_SCRIPT) {
            text_duration(out, machine, value.integer);
            return;
        }
        break;
    case TYPE_INTEGER:
    case TYPE_OPAQUE:
    case TYPE_ERROR:
        break;
    }
    buffer_printf(out, "%" PRId64, value.integer);
}
