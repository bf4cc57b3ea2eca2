/* Notes which declaration each name refers to, for tools that navigate or rename. */
#include "model/builder.h"

void refer(const Site *site, Span use, Span declaration)
{
    const Builder *builder = site->builder;
    if (builder->references != NULL && use.source != NULL && declaration.source != NULL) {
        PUSH(builder->arena, *builder->references, ((Reference){use, declaration}));
    }
}

void refer_to_state(const Site *site, const Path *path, size_t names, const StateDraft *state)
{
    for (; names > 0; names--, state = state->parent) {
        refer(site, path->names.items[names - 1].span, state->state.span);
    }
}

void use_name(const Site *site, Name name, Symbol *symbol)
{
    symbol->used = true;
    if (symbol->first != NULL) {
        symbol->first->used = true;
    }
    refer(site, name.span, symbol->name.span);
}

void use_symbol(const Site *site, const Path *path, size_t names, Symbol *symbol)
{
    refer_to_state(site, path, names - 1, symbol->scope->state);
    use_name(site, path->names.items[names - 1], symbol);
}

void note_mention(const Site *site, Mention mention)
{
    StateDraft *holder = site->scope->state;
    if (holder != NULL && mention.span.source != NULL && !site->builder->for_script) {
        PUSH(site->builder->arena, holder->state.mentions, mention);
    }
}

static int compare_spans(Span a, Span b)
{
    if (a.source != b.source) {
        return strcmp(a.source->path, b.source->path);
    }
    return (a.start > b.start) - (a.start < b.start);
}

static int compare_references(const void *left, const void *right)
{
    const Reference *a = left;
    const Reference *b = right;
    const int order = compare_spans(a->use, b->use);
    return order != 0 ? order : compare_spans(a->declaration, b->declaration);
}

void sort_references(Builder *builder)
{
    ReferenceList *list = builder->references;
    if (list == NULL || list->count == 0) {
        return;
    }
    qsort(list->items, list->count, sizeof(Reference), compare_references);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (compare_references(&list->items[kept - 1], &list->items[i]) != 0) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}
