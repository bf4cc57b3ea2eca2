/* Each compound term is written once, in a `let`, and so a formula is no larger than its DAG. */
#include "verify/smt/smtlib.h"

#include "fsmrt_math.h"

#include <errno.h>
#include <inttypes.h>

static const char *sort_of(const Term *term)
{
    return term->is_condition ? "Bool" : "Int";
}

static void add_number(Buffer *out, int64_t value)
{
    buffer_printf(out, value < 0 ? " (- %" PRIu64 ")" : " %" PRIu64, fsmrt_magnitude(value));
}

static void add_name(Buffer *out, const Term *term)
{
    if (term->kind != TERM_CONSTANT) {
        buffer_printf(out, " %c%zu", term->kind == TERM_VARIABLE ? 'v' : 't', term->id);
    } else if (term->is_condition) {
        buffer_add(out, term->value ? " true" : " false");
    } else {
        add_number(out, term->value);
    }
}

static void add_application(Buffer *out, const char *function, TermList operands)
{
    buffer_printf(out, " (%s", function);
    for (size_t i = 0; i < operands.count; i++) {
        add_name(out, operands.items[i]);
    }
    buffer_add_char(out, ')');
}

static void add_sum_of_bits(Buffer *out, TermList bits)
{
    buffer_add(out, " (+ 0");
    for (size_t i = 0; i < bits.count; i++) {
        buffer_add(out, " (ite");
        add_name(out, bits.items[i]);
        add_number(out, i + 1 < bits.count ? (int64_t)1 << i : -((int64_t)1 << i));
        buffer_add(out, " 0)");
    }
    buffer_add_char(out, ')');
}

static void add_definition(Buffer *out, const Term *term)
{
    static const char *const functions[] = {
        [TERM_SUM] = "+",   [TERM_IF] = "ite",  [TERM_AT_MOST] = "<=",
        [TERM_EQUAL] = "=", [TERM_NOT] = "not", [TERM_AND] = "and"};
    switch (term->kind) {
    case TERM_CONSTANT:
    case TERM_VARIABLE:
        UNREACHABLE();
    case TERM_SCALED:
        buffer_add(out, " (*");
        add_number(out, term->value);
        add_name(out, term->operands.items[0]);
        buffer_add_char(out, ')');
        break;
    case TERM_BITS:
        add_sum_of_bits(out, term->operands);
        break;
    case TERM_SUM:
    case TERM_IF:
    case TERM_AT_MOST:
    case TERM_EQUAL:
    case TERM_NOT:
    case TERM_AND:
        add_application(out, functions[term->kind], term->operands);
        break;
    }
}

/* All that some terms mention, through operands and facts, in an order fit for defining them. */
typedef struct Mentions {
    Arena arena;
    Terms *terms;
    TermList found;
} Mentions;

static void mention(Mentions *mentions, TermList terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i]->visit != mentions->terms->visits) {
            terms.items[i]->visit = mentions->terms->visits;
            PUSH(&mentions->arena, mentions->found, terms.items[i]);
        }
    }
}

static int compare_ids(const void *a, const void *b)
{
    const size_t first = (*(Term *const *)a)->id;
    const size_t second = (*(Term *const *)b)->id;
    return (first > second) - (first < second);
}

static Mentions find_mentions(Terms *terms, Term *condition, TermList some, TermList others)
{
    Mentions mentions = {.terms = terms};
    terms->visits++;
    mention(&mentions, (TermList){&condition, 1});
    mention(&mentions, some);
    mention(&mentions, others);
    for (size_t i = 0; i < mentions.found.count; i++) {
        mention(&mentions, mentions.found.items[i]->operands);
        mention(&mentions, mentions.found.items[i]->facts);
    }
    assert(mentions.found.items);
    qsort(mentions.found.items, mentions.found.count, sizeof(Term *), compare_ids);
    return mentions;
}

/* Returns how many are left open. */
static size_t open_lets(Buffer *out, TermList terms)
{
    size_t open = 0;
    for (size_t i = 0; i < terms.count; i++) {
        if (terms.items[i]->operands.count > 0) {
            buffer_printf(out, "(let ((t%zu", terms.items[i]->id);
            add_definition(out, terms.items[i]);
            buffer_add(out, "))");
            open++;
        }
    }
    return open;
}

static void close_lists(Buffer *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_char(out, ')');
    }
}

static void add_bounds_and_facts(Buffer *out, TermList terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (term->kind == TERM_VARIABLE && !term->is_condition) {
            buffer_add(out, " (<=");
            add_number(out, term->bounds.low);
            add_name(out, term);
            add_number(out, term->bounds.high);
            buffer_add_char(out, ')');
        }
        for (size_t f = 0; f < term->facts.count; f++) {
            add_name(out, term->facts.items[f]);
        }
    }
}

static void add_location(Buffer *out, const Location *location, TermList arguments)
{
    buffer_printf(out, arguments.count > 0 ? " (L%zu" : " L%zu", location->index);
    for (size_t i = 0; i < arguments.count; i++) {
        add_name(out, arguments.items[i]);
    }
    close_lists(out, arguments.count > 0 ? 1 : 0);
}

void smtlib_add_condition(Buffer *out, Terms *terms, Term *condition, TermList others)
{
    Mentions mentions = find_mentions(terms, condition, others, (TermList){0});
    const size_t open = open_lets(out, mentions.found);
    buffer_add(out, "(and true");
    add_name(out, condition);
    add_bounds_and_facts(out, mentions.found);
    close_lists(out, open + 1);
    arena_free(&mentions.arena);
}

void smtlib_add_clause(Buffer *out, HornSystem *system, const HornClause *clause)
{
    const TermList parameters = clause->from ? clause->from->parameters : (TermList){0};
    Mentions mentions =
        find_mentions(system->terms, clause->condition, parameters, clause->arguments);
    buffer_add(out, "(forall ((unused Bool)"); /* the list must not be empty */
    for (size_t i = 0; i < mentions.found.count; i++) {
        const Term *term = mentions.found.items[i];
        if (term->kind == TERM_VARIABLE) {
            buffer_printf(out, "(v%zu %s)", term->id, sort_of(term));
        }
    }
    buffer_add_char(out, ')');
    const size_t open = open_lets(out, mentions.found);
    buffer_add(out, "(=> (and true");
    if (clause->from) {
        add_location(out, clause->from, parameters);
    }
    add_name(out, clause->condition);
    add_bounds_and_facts(out, mentions.found);
    buffer_add_char(out, ')');
    if (clause->head == HEAD_LOCATION) {
        add_location(out, clause->to, clause->arguments);
    } else {
        buffer_add(out, " false");
    }
    close_lists(out, open + 2);
    arena_free(&mentions.arena);
}

void smtlib_add_horn_clauses(Buffer *out, HornSystem *system)
{
    for (size_t i = 0; i < system->locations.count; i++) {
        const TermList parameters = system->locations.items[i]->parameters;
        buffer_printf(out, "(declare-fun L%zu (", i);
        for (size_t p = 0; p < parameters.count; p++) {
            buffer_printf(out, " %s", sort_of(parameters.items[p]));
        }
        buffer_add(out, ") Bool)\n");
    }
    for (size_t i = 0; i < system->clauses.count; i++) {
        buffer_add(out, "(assert ");
        smtlib_add_clause(out, system, &system->clauses.items[i]);
        buffer_add(out, ")\n");
    }
}

void smtlib_declare_variables(Buffer *out, const HornSystem *system)
{
    for (size_t i = 0; i < system->terms->all.count; i++) {
        const Term *term = system->terms->all.items[i];
        if (term->kind == TERM_VARIABLE) {
            buffer_printf(out, "(declare-const v%zu %s)\n", term->id, sort_of(term));
        }
    }
}

/* An atom ends at a space or a parenthesis, unless it is quoted. */
static size_t atom_length(const char *text)
{
    const char *end = *text == '"' || *text == '|' ? strchr(text + 1, *text) : NULL;
    return end ? (size_t)(end - text) + 1 : strcspn(text, " \t\r\n()");
}

/* With a stack of its own, since a proof nests as deeply as its run is long. */
SexprList sexpr_read(Arena *arena, const char *text)
{
    Sexpr top = {0};
    VECTOR(Sexpr *) stack = {0};
    size_t depth = 0;
    PUSH(arena, stack, &top);
    for (text += strspn(text, " \t\r\n"); *text; text += strspn(text, " \t\r\n")) {
        Sexpr *list = stack.items[depth];
        if (*text == ')') {
            if (depth-- == 0) {
                return (SexprList){0};
            }
            list->length = (size_t)(++text - list->start);
            continue;
        }
        Sexpr *item = NEW(arena, Sexpr);
        *item = (Sexpr){.start = text, .length = *text == '(' ? 1 : atom_length(text)};
        PUSH(arena, list->items, item);
        if (*text != '(') {
            item->atom = arena_copy_text(arena, text, item->length);
        } else if (++depth == stack.count) {
            PUSH(arena, stack, item);
        } else {
            stack.items[depth] = item;
        }
        text += item->length;
    }
    return depth == 0 ? top.items : (SexprList){0};
}

bool sexpr_is(const Sexpr *sexpr, const char *atom)
{
    return sexpr->atom && strcmp(sexpr->atom, atom) == 0;
}

bool sexpr_begins(const Sexpr *sexpr, const char *atom)
{
    return sexpr->items.count > 0 && sexpr_is(sexpr->items.items[0], atom);
}

bool sexpr_value(const Sexpr *sexpr, int64_t *value)
{
    if (sexpr_is(sexpr, "true") || sexpr_is(sexpr, "false")) {
        *value = sexpr_is(sexpr, "true");
        return true;
    }
    const bool is_negative = sexpr_begins(sexpr, "-") && sexpr->items.count == 2;
    const char *digits = is_negative ? sexpr->items.items[1]->atom : sexpr->atom;
    if (!digits) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    const uint64_t size = strtoull(digits, &end, 10);
    *value = (int64_t)(is_negative ? 0U - size : size);
    return errno == 0 && *end == '\0' && size <= (uint64_t)INT64_MAX + is_negative;
}
