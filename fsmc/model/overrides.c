/* -D name=value. Each option becomes a small source of its own, so that an error can point into it.
 * The value is checked later, with the const that it belongs to. */
#include "model/builder.h"
#include "syntax/parse.h"

#include <string.h>

static bool is_const(const Symbol *symbol)
{
    return symbol->item != NULL && symbol->item->kind == ITEM_CONST;
}

/* A plain name means each const that has it, and "Left.limit" that of one use. */
static bool is_called(Builder *builder, const Symbol *symbol, const char *name)
{
    const char *dot = strrchr(name, '.');
    return strcmp(symbol->name.text, dot != NULL ? dot + 1 : name) == 0 &&
           (dot == NULL || strcmp(full_name(builder, symbol), name) == 0);
}

static void report_no_const(const Site *site, Name name)
{
    Builder *builder = site->builder;
    Spelling spelling = {.typed = name.text, .work = &builder->budget->spelling};
    refuse(site, name.span, "there is no const '%s'", name.text);
    for (size_t i = 0; i < builder->symbols.count; i++) {
        const Symbol *symbol = builder->symbols.items[i];
        if (is_const(symbol)) {
            spelling_offer(&spelling, symbol->name.text);
            spelling_offer(&spelling, full_name(builder, symbol));
        } else if (symbol->space == NAMES_VALUE && is_called(builder, symbol, name.text)) {
            report_note(builder->diagnostics, symbol->name.span, "'%s' is %s", name.text,
                        describe_symbol(symbol));
            return;
        }
    }
    report_suggestion(builder->diagnostics, spelling.best);
}

static void apply_override(Builder *builder, const char *option, bool must_match)
{
    const Site site = {.builder = builder};
    const char *text = arena_printf(builder->arena, "-D %s", option);
    const Source *source = source_from_bytes(builder->arena, builder->diagnostics, "<command line>",
                                             text, strlen(text));
    if (source == NULL) {
        return;
    }
    const uint32_t start = (uint32_t)strlen("-D ");
    const uint32_t equals = (uint32_t)strcspn(source->text, "=");
    const Span place = {source, start, equals};
    if (equals == source->length || equals == start) {
        refuse(&site, (Span){source, start, (uint32_t)source->length},
               "-D takes a const's name, '=' and a value");
        return;
    }
    const Name name = {span_text(builder->arena, place), place};
    const ExprNode *value = parse_expression(builder->arena, builder->diagnostics,
                                             (Span){source, equals + 1, (uint32_t)source->length});
    bool found = false;
    for (size_t i = 0; i < builder->symbols.count; i++) {
        Symbol *symbol = builder->symbols.items[i];
        if (is_const(symbol) && is_called(builder, symbol, name.text)) {
            symbol->override = value;
            found = true;
        }
    }
    if (!found && must_match && !builder->names_may_be_missing) {
        report_no_const(&site, name);
    }
}

void apply_overrides(Builder *builder, const ModelOptions *options)
{
    for (size_t i = 0; i < options->overrides.count && !builder->budget->exhausted; i++) {
        apply_override(builder, options->overrides.items[i], !options->is_tolerant);
    }
}
