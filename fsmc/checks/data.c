/* Values that cannot be what was meant, and names that are unused or ill chosen. */
#include "analysis/walk.h"
#include "base/c_names.h"
#include "checks/checker.h"
#include "syntax/number.h"
#include "syntax/print.h"

#include <string.h>

static const char *spell_value(const Checker *checker, const Type *type, Value value)
{
    if (type->kind == TYPE_FLOAT) {
        return arena_printf(checker->arena, "%g", (double)value.real);
    }
    return arena_printf(checker->arena, "%jd%s", (intmax_t)value.integer,
                        type->kind == TYPE_TIME ? " clock units" : "");
}

void check_clamped_stores(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->clamped_stores.count; i++) {
        const ClampedStore *store = &checker->machine->clamped_stores.items[i];
        const Slot *slot = store->slot;
        const Bounds room = slot_ranks(slot);
        const Bounds values = declared_bounds(store->value);
        const bool is_above = values.low > room.high;
        if (!is_above && values.high >= room.low) {
            continue;
        }
        warn(checker, store->value->span, "this value is always too %s for %s%s%s, and becomes %s",
             is_above ? "high" : "low", slot->name ? "'" : "", slot->name ? slot->name : "a time",
             slot->name ? "'" : "",
             spell_value(checker, slot->type, is_above ? slot->high : slot->low));
        if (slot->name) {
            note(checker, slot->span, "its type and range are declared here");
        }
        suggest(checker,
                "storing clamps, and never wraps: widen the type or range, or change the value");
    }
}

void check_divisors(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->divisors.count; i++) {
        const Expr *divisor = checker->machine->divisors.items[i];
        if (divisor->kind == EXPR_CONSTANT && rank_of(divisor->type, divisor->value) == 0) {
            warn(checker, divisor->span, "this divisor is always zero");
            suggest(checker, "the result is 0, or in f32 an infinity or NaN; check the constant, "
                             "and mind that 1 / 2 is 0");
        }
    }
}

void check_hiding_patterns(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->hiding_patterns.count; i++) {
        const HidingPattern *pattern = &checker->machine->hiding_patterns.items[i];
        warn(checker, pattern->name.span, "this matches any value, and names it '%s'",
             pattern->name.text);
        note(checker, pattern->hidden, "it does not mean this constant");
        suggest(checker, arena_printf(checker->arena,
                                      "write '%s' to match the constant, or choose another name",
                                      pattern->match));
        report_fix(checker->diagnostics, pattern->name.span, pattern->match);
    }
}

static bool is_truncating_division(const Expr *node, const void *context)
{
    (void)context;
    return node->op == OPERATOR_DIVIDE && node->truncates;
}

/* Only the clock's own unit divides a time exactly. */
static const char *exact_operand(const Checker *checker, const Expr *operand)
{
    const char *text = print_excerpt(checker->arena, operand->span);
    return operand->type->kind != TYPE_TIME
               ? text
               : arena_printf(checker->arena, "(%s / %s)", text,
                              number_spell_duration(checker->arena, checker->machine->clock_us));
}

void check_dropped_fractions(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->dropped_fractions.count; i++) {
        const Expr *expr = checker->machine->dropped_fractions.items[i];
        const Expr *division = expr_find(expr, is_truncating_division, NULL);
        const bool of_times = division && division->operands.items[0]->type->kind == TYPE_TIME;
        warn(checker, division ? division->span : expr->span,
             "%s is an integer, so its fraction is lost before it becomes an f32",
             of_times ? "a time divided by a time" : "the quotient");
        suggest(checker,
                division
                    ? arena_printf(checker->arena, "to keep the fraction, write '1.0 * %s / %s'",
                                   exact_operand(checker, division->operands.items[0]),
                                   exact_operand(checker, division->operands.items[1]))
                    : "to keep the fraction, divide by an f32, as in '1 / 2.0'");
    }
}

static void add_words(Arena *arena, Map *words, const char *code)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    while (code && *code) {
        const size_t length = strspn(code, letters);
        if (length > 0) {
            char *word = arena_copy_text(arena, code, length);
            map_put(words, arena, word, word);
        }
        code += length > 0 ? length : 1;
    }
}

/* The identifiers in the file's own C, which may be all that uses a name. */
static Map words_in_c(const Checker *checker)
{
    const Machine *machine = checker->machine;
    Map words = {0};
    for (size_t i = 0; i < machine->code.count; i++) {
        add_words(checker->arena, &words, machine->code.items[i].text);
    }
    for (size_t i = 0; i < machine->header_code.count; i++) {
        add_words(checker->arena, &words, machine->header_code.items[i].text);
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        add_words(checker->arena, &words, machine->functions.items[i]->code.text);
    }
    return words;
}

/* A field goes by its own name in C, and a function by one such as door_action_beep. */
static bool is_used_by_c(const Checker *checker, const Map *words, const Declaration *declaration)
{
    const char *name = declaration->name.text;
    if (declaration->host_may_use) {
        return map_get(words, name) != NULL;
    }
    return words->count > 0 &&
           map_get(words, arena_printf(checker->arena, "%s_%s_%s", checker->machine->name,
                                       declaration->noun, name)) != NULL;
}

/* What is imported is there for other files too. */
static void report_unused(Checker *checker, bool host_may_use, const char *advice)
{
    const Machine *machine = checker->machine;
    const Map words = words_in_c(checker);
    for (size_t i = 0; i < machine->declarations.count; i++) {
        const Declaration *declaration = &machine->declarations.items[i];
        const Name name = declaration->name;
        if (!declaration->used && declaration->host_may_use == host_may_use &&
            name.span.source == machine->sources.items[0] &&
            !is_used_by_c(checker, &words, declaration) &&
            is_faulty_in_every_use(checker, name.span)) {
            warn(checker, name.span, "%s '%s' is never used", declaration->noun, name.text);
            suggest(checker, advice);
        }
    }
}

void check_unused(Checker *checker)
{
    report_unused(checker, false, "it has no effect on the machine; use it, or remove it");
}

void check_unused_data(Checker *checker)
{
    report_unused(checker, true, "remove it, unless the host's C or another file needs it");
}

static void check_name_in_c(Checker *checker, const char *name, Span span)
{
    const char *header = c_name_platform_macro(name);
    if (header) {
        warn(checker, span, "'%s' is a macro in %s, and would break the C there", name, header);
        suggest(checker, "give it another name");
    }
}

static void check_parameter_names(Checker *checker, SlotList parameters)
{
    for (size_t i = 0; i < parameters.count; i++) {
        check_name_in_c(checker, parameters.items[i].name, parameters.items[i].span);
    }
}

/* These names stand in the header as they were written. All others get a prefix. */
void check_platform_macros(Checker *checker)
{
    const Machine *machine = checker->machine;
    check_name_in_c(checker, machine->name, machine->span);
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Slot *slot = &machine->fields.items[i]->slot;
        check_name_in_c(checker, slot->name, slot->span);
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (event->parameters.count > 0) {
            check_name_in_c(checker, event->name, event->span);
        }
        check_parameter_names(checker, event->parameters);
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        check_parameter_names(checker, machine->functions.items[i]->parameters);
    }
}
