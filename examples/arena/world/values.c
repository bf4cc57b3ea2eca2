/* The values of machines' fields as text. Times assume the arena's clock of 1ms. */
#include "world/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ValueText value_format(const fsmrt_field *field, fsmrt_value value)
{
    ValueText out;
    if (field->type == FSMRT_TYPE_BOOL) {
        snprintf(out.text, sizeof out.text, "%s", value.integer ? "true" : "false");
    } else if (field->type == FSMRT_TYPE_ENUM) {
        snprintf(out.text, sizeof out.text, "%s", field->members[value.integer]);
    } else if (field->type == FSMRT_TYPE_FLOAT) {
        snprintf(out.text, sizeof out.text, "%.1f", (double)value.real);
    } else {
        snprintf(out.text, sizeof out.text, "%" PRId64 "%s", value.integer,
                 field->type == FSMRT_TYPE_TIME ? "ms" : "");
    }
    return out;
}

/* A bool's or an enum's. */
static bool parse_word(const fsmrt_field *field, const char *text, fsmrt_value *value,
                       Problem *problem)
{
    const char *dot = strchr(text, '.');
    fail(problem, "'%s' is no value for %s; expected", text, field->name);
    for (value->integer = field->low.integer; value->integer <= field->high.integer;
         value->integer++) {
        const ValueText word = value_format(field, *value);
        if (strcmp(word.text, dot && field->members ? dot + 1 : text) == 0) {
            return true;
        }
        fail(problem, "%s%s %s", problem->text, value->integer > field->low.integer ? " or" : "",
             word.text);
    }
    return false;
}

/* 0 for a suffix that is no unit of time. */
static double milliseconds_in(const char *unit)
{
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1e3}, {"min", 60e3}, {"h", 3600e3}};
    for (size_t i = 0; i < COUNT(units); i++) {
        if (strcmp(unit, units[i].name) == 0) {
            return units[i].milliseconds;
        }
    }
    return 0;
}

static bool is_in_range(const fsmrt_field *field, double number)
{
    if (field->type != FSMRT_TYPE_FLOAT) {
        return number >= (double)field->low.integer && number <= (double)field->high.integer;
    }
    return !field->is_bounded ||
           ((float)number >= field->low.real && (float)number <= field->high.real);
}

bool value_parse(const fsmrt_field *field, const char *text, fsmrt_value *value, Problem *problem)
{
    *value = (fsmrt_value){0};
    if (field->type == FSMRT_TYPE_OPAQUE) {
        return fail(problem, "a map cannot set %s", field->name);
    }
    if (field->type == FSMRT_TYPE_BOOL || field->type == FSMRT_TYPE_ENUM) {
        return parse_word(field, text, value, problem);
    }
    const bool is_time = field->type == FSMRT_TYPE_TIME;
    const bool is_float = field->type == FSMRT_TYPE_FLOAT;
    char *rest;
    const double digits = strtod(text, &rest);
    const double scale = is_time ? milliseconds_in(rest) : (*rest == '\0');
    const double number = digits * scale;
    if (rest == text || scale <= 0 || !(fabs(number) < 1e30) ||
        (!is_float && fabs(number - round(number)) > 1e-6)) {
        return fail(problem, "'%s' is no value for %s; expected %s", text, field->name,
                    is_time ? "a time such as 250ms or 1.5s"
                            : (is_float ? "a number such as 2.5" : "a whole number"));
    }
    if (!is_in_range(field, number)) {
        return fail(problem, "%s must be from %s to %s", field->name,
                    value_format(field, field->low).text, value_format(field, field->high).text);
    }
    *value = is_float ? (fsmrt_value){0, (float)number} : (fsmrt_value){llround(number), 0};
    return true;
}

unsigned state_depth(const fsmrt_machine *machine, unsigned state)
{
    unsigned depth = 0;
    while ((state = fsmrt_state_parent(machine, state)) != FSMRT_NONE) {
        depth++;
    }
    return depth;
}
