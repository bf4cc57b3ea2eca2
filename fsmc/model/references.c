/* Notes which declaration each name refers to, for tools that navigate or rename. */
#include "model/builder.h"

void refer(const Site *site, Span use, Span declaration)
{
    const Builder *builder = site->builder;
    if (builder->model != NULL && use.source != NULL && declaration.source != NULL) {
        PUSH(builder->arena, builder->model->references, ((Reference){use, declaration}));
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

static void survey_path(const Site *site, Namespace space, const Path *path)
{
    const size_t names = path->names.count;
    const Name last = path->names.items[names - 1];
    const LocalName *local = names == 1 ? lookup_local(site, last.text) : NULL;
    Symbol *symbol = lookup_path(site, space, path, names);
    Symbol *type = names > 1 ? lookup_path(site, NAMES_TYPE, path, names - 1) : NULL;
    const Name *member = lookup_enum_member(site, path);
    offer_path_ends(site, space, path);
    if (local != NULL) {
        refer(site, last.span, local->name.span);
    } else if (symbol != NULL && member == NULL) {
        use_symbol(site, path, names, symbol);
    } else if (type != NULL) {
        use_symbol(site, path, names - 1, type);
        refer(site, last.span, member != NULL ? member->span : (Span){0});
    }
}

static void survey_states(const Site *site, const ExprNodeList *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const Path *path = &nodes->items[i]->path;
        if (nodes->items[i]->kind == NODE_PATH) {
            const StateDraft *state = lookup_state(site, path, path->names.count);
            refer_to_state(site, path, state != NULL ? path->names.count : 0, state);
            offer_states(site, path, path->names.count);
        }
    }
}

void survey(const Site *site, Namespace space, const ExprNode *node)
{
    if (site->builder->model == NULL || !spend_weight(site, node->span, 1)) {
        return;
    }
    if (node->kind == NODE_PATH) {
        survey_path(site, space, &node->path);
    } else if (node->kind == NODE_CALL) {
        const Name name = node->path.names.items[0];
        Symbol *function = lookup_function(site, name.text);
        if (function != NULL) {
            use_name(site, name, function);
        } else if (takes_state(site, name.text)) {
            survey_states(site, &node->operands);
            return;
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        survey(site, NAMES_VALUE, node->operands.items[i]);
    }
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
    ReferenceList *list = builder->model != NULL ? &builder->model->references : NULL;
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
