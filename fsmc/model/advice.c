/* Says how a value of the wrong type could be made one of the right type. What is quoted must work
 * when it is pasted in place of the value: with its precedence, its unit and the machine's clock.
 */
#include "model/builder.h"
#include "syntax/number.h"
#include "syntax/print.h"

#include <string.h>

static const int64_t second_us = 1000000;

/* The expression as it was written, if that is short enough to quote. */
static const char *quote(const Site *site, const Expr *expr)
{
    enum { LONGEST = 40 };
    if (expr->span.source == NULL || expr->span.end - expr->span.start > LONGEST) {
        return "(...)";
    }
    return print_excerpt(site->builder->arena, expr->span);
}

/* The same, in parentheses if one of the `looser` operators stands outside all of its own. */
static const char *quote_operand(const Site *site, const Expr *expr, const char *looser)
{
    const char *text = quote(site, expr);
    int depth = 0;
    for (const char *at = text; *at != '\0'; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && strchr(looser, *at) != NULL) {
            return arena_printf(site->builder->arena, "(%s)", text);
        }
    }
    return text;
}

static const char *quote_factor(const Site *site, const Expr *expr)
{
    return quote_operand(site, expr, "?|^&<>+-");
}

/* For a replacement that binds loosely. */
static void advise_loose(const Site *site, const char *how, const char *replacement)
{
    advise(site, "%s, as in '%s%s%s'", how, site->is_operand ? "(" : "", replacement,
           site->is_operand ? ")" : "");
}

static void advise_condition(const Site *site, const Expr *value)
{
    Arena *arena = site->builder->arena;
    const char *text = quote_operand(site, value, "?|^&");
    if (value->type->kind == TYPE_ENUM) {
        advise_loose(site, "compare it with a member",
                     arena_printf(arena, "%s == %s.%s", text, value->type->name,
                                  value->type->members.items[0].text));
    } else if (value->kind == EXPR_CONSTANT && (strcmp(text, "0") == 0 || strcmp(text, "1") == 0)) {
        const char *meant = text[0] == '0' ? "false" : "true";
        report_suggestion(site->builder->diagnostics, meant);
        report_fix(site->builder->diagnostics, value->span, meant);
    } else if (value->type->kind != TYPE_OPAQUE) {
        advise_loose(
            site, "compare it",
            arena_printf(arena, "%s != %s", text, value->type->kind == TYPE_TIME ? "0s" : "0"));
    }
}

/* "'PREFIXms' or 'PREFIXs'": the first two units in which `count` is a time on this clock. */
static const char *list_units(const Site *site, const char *prefix, double count)
{
    static const struct {
        const char *name;
        double us;
    } units[] = {{"ms", 1e3}, {"s", 1e6}, {"min", 6e7}, {"h", 3.6e9}, {"us", 1}};
    Buffer list = {0};
    size_t listed = 0;
    for (size_t i = 0; i < COUNT_OF(units) && listed < 2; i++) {
        const double ticks = count * units[i].us / (double)site->builder->machine->clock_us;
        if (ticks <= UINT32_MAX && ticks <= (double)(uint32_t)ticks) {
            buffer_printf(&list, "%s'%s%s'", listed++ > 0 ? " or " : ", as in ", prefix,
                          units[i].name);
        }
    }
    return buffer_finish(&list, site->builder->arena);
}

static const char *units_in_a_second(const Site *site)
{
    const FloatText count =
        number_spell_float((float)second_us / (float)site->builder->machine->clock_us);
    return arena_printf(site->builder->arena, "%s", count.text);
}

static void advise_time(const Site *site, const Expr *value)
{
    Arena *arena = site->builder->arena;
    const int64_t clock = site->builder->machine->clock_us;
    const char *text = quote_factor(site, value);
    if (value->uses_dt && second_us % clock == 0) {
        advise(site, "'dt' is in seconds, so multiply by that unit: '%s * 1s'", text);
    } else if (value->uses_dt) {
        advise(site, "'dt' is in seconds, so convert to the clock's unit: '%s * %s * %s'", text,
               units_in_a_second(site), number_spell_duration(arena, clock));
    } else if (strspn(text, "0123456789.") == strlen(text)) {
        advise(site, "give it a unit%s", list_units(site, text, strtod(text, NULL)));
    } else {
        advise(site, "multiply it by the unit that it counts%s",
               list_units(site, arena_printf(arena, "%s * 1", text), 1));
    }
}

/* A time over a time is an integer, so only the clock's own unit divides it exactly. */
static void advise_number(const Site *site, const Expr *time, const Type *wanted)
{
    const char *text = quote_factor(site, time);
    const char *unit =
        number_spell_duration(site->builder->arena, site->builder->machine->clock_us);
    if (wanted->kind == TYPE_FLOAT) {
        advise(site, "divide it by a unit: '%s / %s / %s' is its length in seconds", text, unit,
               units_in_a_second(site));
    } else {
        advise(site, "divide it by a unit to count those, as in '%s / %s'", text, unit);
    }
}

void advise_conversion(const Site *site, const Expr *value, const Type *wanted)
{
    if (!error_was_shown(site)) {
        return;
    }
    const TypeKind from = as_number(value->type)->kind;
    const bool from_number = from == TYPE_INTEGER || from == TYPE_FLOAT;
    const bool to_number = wanted->kind == TYPE_INTEGER || wanted->kind == TYPE_FLOAT;
    if (wanted->kind == TYPE_BOOL) {
        advise_condition(site, value);
    } else if (wanted->kind == TYPE_TIME && from_number) {
        advise_time(site, value);
    } else if (to_number && from == TYPE_TIME) {
        advise_number(site, value, wanted);
    } else if (to_number && from == TYPE_BOOL) {
        advise_loose(
            site, "choose the numbers yourself",
            arena_printf(site->builder->arena, "%s ? 1 : 0", quote_operand(site, value, "?")));
    } else if (wanted->kind == TYPE_INTEGER && from == TYPE_FLOAT) {
        advise(site, "'round(...)' makes an integer of it");
    } else if (to_number && from == TYPE_ENUM) {
        advise(site, "an enum converts to a number once it gives a value, as in '%s = 0'",
               value->type->members.items[0].text);
    } else if (wanted->kind == TYPE_ENUM && from == TYPE_INTEGER) {
        advise(site, "name a member, as in '%s.%s'", wanted->name, wanted->members.items[0].text);
    }
}

static bool is_number(const Expr *expr)
{
    return as_number(expr->type)->kind == TYPE_INTEGER || expr->type->kind == TYPE_FLOAT;
}

/* The plain number is the likelier of the two to be the mistake, unless it is being assigned. */
void advise_unifying(const Site *site, const Expr *a, const Expr *b)
{
    Site operand = *site;
    operand.is_operand = true;
    if (is_number(a) == is_number(b)) {
        return;
    }
    if (is_number(b) || site->is_compound_assignment) {
        advise_conversion(&operand, b, a->type);
    } else {
        advise_conversion(&operand, a, b->type);
    }
}
