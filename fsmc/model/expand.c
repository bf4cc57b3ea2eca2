/* Makes the tree of states, with each use of a submachine expanded where it stands, and checks its
 * shape. Names are declared on the way; what states hold is only listed, to be checked once every
 * name is known. */
#include "model/builder.h"

#include <string.h>

static void expand_items(const Site *site, StateDraft *owner, const ItemList *items);

static StateKind state_kind(const Item *item)
{
    static const StateKind kinds[] = {
        [ITEM_MACHINE] = STATE_PLAIN,
        [ITEM_STATE] = STATE_PLAIN,
        [ITEM_PARALLEL] = STATE_PARALLEL,
        [ITEM_FINAL] = STATE_FINAL,
        [ITEM_CHOICE] = STATE_CHOICE,
        [ITEM_HISTORY] = STATE_HISTORY,
        [ITEM_DEEP_HISTORY] = STATE_DEEP_HISTORY,
    };
    assert((item->kind == ITEM_MACHINE || item_is_state(item->kind)) &&
           item->kind < COUNT_OF(kinds));
    return kinds[item->kind];
}

/* From the submachine's name to the parenthesis after its last argument. */
static Span use_span(const Item *item)
{
    Span span = item->submachine.span;
    if (span.source != NULL && item->arguments.count > 0) {
        span.end = item->arguments.items[item->arguments.count - 1]->span.end;
        while (span.end < item->span.end && span.source->text[span.end++] != ')') {
        }
    }
    return span;
}

static StateDraft *new_state(Builder *builder, StateDraft *parent, const Item *item)
{
    StateDraft *draft = NEW(builder->arena, StateDraft);
    draft->item = item;
    draft->parent = parent;
    draft->state = (State){
        .kind = state_kind(item),
        .name = item->name.text,
        .short_name = item->name.text,
        .submachine = item->submachine.text,
        .use = use_span(item),
        .index = builder->machine->states.count,
        .doc = item->doc,
        .span = item->name.span,
    };
    if (parent != NULL) {
        draft->depth = parent->depth + 1;
        draft->state.parent = &parent->state;
        PUSH(builder->arena, parent->state.children, &draft->state);
    }
    PUSH(builder->arena, builder->machine->states, &draft->state);
    PUSH(builder->arena, builder->scopes->states, draft);
    return draft;
}

static void add_member(const Site *site, StateDraft *owner, const Item *item)
{
    if (spend_weight(site, item->head, 1)) {
        const Member member = {item, owner, site->scope, site->state};
        PUSH(&site->builder->scratch, site->builder->members, member);
    }
}

static void report_emptiness(const Site *site, const StateDraft *draft)
{
    const State *state = &draft->state;
    if (draft->parent == NULL) {
        refuse(site, state->span, "machine '%s' has no state", state->name);
        advise(site, "add one, such as 'state Idle;'");
    } else if (state->kind == STATE_PARALLEL) {
        refuse(site, state->span, "parallel '%s' has no region", state->name);
        advise(site, "put states inside it, or declare it with 'state'");
    } else if (state->children.count > 0) {
        refuse(site, state->children.items[0]->span,
               "history '%s' has nothing to remember: '%s' has no states inside",
               state->children.items[0]->name, state->name);
    }
}

/* Runs once all that is inside the state has been made. */
static void finish_state(const Site *site, StateDraft *draft)
{
    const Builder *builder = site->builder;
    State *state = &draft->state;
    state->last = builder->machine->states.count - 1;

    size_t real_children = 0;
    size_t ending = 0;
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        real_children += state_is_history(child) ? 0 : 1;
        if (child->kind == STATE_FINAL) {
            builder->scopes->states.items[child->index]->final_number = draft->finals.count;
            PUSH(builder->arena, draft->finals, child);
        }
        ending += builder->scopes->states.items[child->index]->can_be_done ? 1 : 0;
    }
    draft->can_be_done =
        draft->incomplete ||
        (state->kind == STATE_PARALLEL ? ending == real_children : draft->finals.count > 0);
    if (real_children == 0 && !draft->incomplete && !builder->budget->exhausted) {
        report_emptiness(site, draft);
    }
}

static bool is_being_expanded(const Site *site, const Item *use, const Item *submachine)
{
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->around) {
        if (scope->submachine == submachine) {
            refuse(site, use->submachine.span,
                   "submachines form a cycle: '%s' would contain itself", submachine->name.text);
            return true;
        }
    }
    return false;
}

/* Finds what a use is of, and the scope in which the search for that one's names goes on. */
static const Item *find_definition(const Site *site, const Item *use, Scope **outer)
{
    Symbol *symbol = lookup_name(site->scope, NAMES_SUBMACHINE, use->submachine.text);
    *outer = site->scope;
    const Item *submachine =
        symbol != NULL ? symbol->item : find_part(site, use->submachine, outer);
    if (submachine == NULL) {
        report_unknown(site, NAMES_SUBMACHINE, use->submachine);
        return NULL;
    }
    if (symbol != NULL) {
        use_name(site, use->submachine, symbol);
    }
    const size_t doc_length = submachine->doc != NULL ? strlen(submachine->doc) : 0;
    if (is_being_expanded(site, use, submachine) ||
        !spend_text(site, use->head, doc_length + submachine->span.end - submachine->span.start)) {
        return NULL;
    }
    /* A use with no place only serves to check a submachine that nothing else uses. */
    if (use->submachine.span.source != NULL &&
        !check_arity(site, use->submachine.span, submachine->name.text, submachine->slots.count,
                     use->arguments.count)) {
        report_note(site->builder->diagnostics, submachine->name.span, "'%s' is declared here",
                    submachine->name.text);
    }
    return submachine;
}

static void bind_parameters(const Site *inside, const Item *use, const Item *submachine)
{
    for (size_t i = 0; i < submachine->slots.count; i++) {
        const SlotNode *slot = &submachine->slots.items[i];
        Symbol *symbol =
            declare(inside, slot->is_event ? NAMES_EVENT : NAMES_VALUE, slot->name, NULL);
        if (symbol != NULL) {
            symbol->binding = slot;
            if (use->arguments.count == submachine->slots.count) {
                symbol->argument = use->arguments.items[i];
            }
        }
    }
}

static void expand_use(const Site *site, StateDraft *draft)
{
    const Item *use = draft->item;
    for (size_t i = 0; i < use->items.count; i++) {
        const Item *item = use->items.items[i];
        if (item_is_state(item->kind)) {
            refuse(site, item->head, "the use of a submachine cannot add states to it");
            advise(site, "declare '%s' in '%s', or beside '%s'", item->name.text,
                   use->submachine.text, use->name.text);
            draft->incomplete = true;
        } else {
            add_member(site, draft, item);
        }
    }
    Scope *outer = NULL;
    const Item *submachine = find_definition(site, use, &outer);
    if (submachine == NULL) {
        draft->incomplete = true;
        return;
    }
    draft->use = NEW(site->builder->arena, Scope);
    *draft->use =
        (Scope){.outer = outer, .around = site->scope, .state = draft, .submachine = submachine};
    draft->state.is_part = submachine->kind == ITEM_MACHINE;
    draft->state.definition = submachine->span;
    draft->state.definition_doc = submachine->doc;
    if (draft->state.doc == NULL) {
        draft->state.doc = submachine->doc;
    }
    const Site inside = {.builder = site->builder, .scope = draft->use, .state = draft};
    bind_parameters(&inside, use, submachine);
    list_connections(site, draft->use);
    expand_items(&inside, draft, &submachine->items);
    report_loose_connections(site, draft->use);
}

static void expand_state(const Site *site, StateDraft *parent, const Item *item)
{
    Builder *builder = site->builder;
    if (parent->depth == STATE_DEPTH_LIMIT) {
        refuse(site, item->head,
               "states are nested too deep: the limit is %d levels, counting those in submachines",
               STATE_DEPTH_LIMIT);
        builder->budget->exhausted = true;
    }
    if (!check_count(site, item->head, builder->machine->states.count, "states") ||
        !spend_weight(site, item->head, STATE_WEIGHT)) {
        return;
    }
    if (parent->state.kind == STATE_PARALLEL &&
        (item->kind == ITEM_FINAL || item->kind == ITEM_CHOICE)) {
        refuse(site, item->head, "a %s cannot be a region of parallel '%s'",
               item->kind == ITEM_FINAL ? "final" : "choice", parent->state.name);
        advise(site, "a region is a 'state' or a 'parallel'; move '%s' into one", item->name.text);
    }
    StateDraft *draft = new_state(builder, parent, item);
    register_state(site, draft);
    const Site inside = {.builder = builder, .scope = site->scope, .state = draft};
    if (item->submachine.text != NULL) {
        expand_use(site, draft);
    } else if (item->kind == ITEM_CHOICE || state_is_history(&draft->state)) {
        add_member(&inside, draft, item);
    } else {
        expand_items(&inside, draft, &item->items);
    }
    finish_state(site, draft);
}

static void expand_items(const Site *site, StateDraft *owner, const ItemList *items)
{
    for (size_t i = 0; i < items->count && !site->builder->budget->exhausted; i++) {
        const Item *item = items->items[i];
        if (owner->state.kind == STATE_FINAL && item->kind != ITEM_ENTRY &&
            item->kind != ITEM_EXIT) {
            refuse(site, item->head, "a final holds only 'entry' and 'exit'");
            advise(site, "move this to the state around '%s', or declare '%s' with 'state'",
                   owner->state.name, owner->state.name);
        }
        if (item_is_state(item->kind)) {
            expand_state(site, owner, item);
        } else if (item->kind == ITEM_CONNECT) {
            refuse(site, item->head, "'connect' stands only in the braces of a use");
            advise(site, "as in 'state Link = link { connect %s ... }'", item->name.text);
        } else if (item->kind >= ITEM_INITIAL) {
            add_member(site, owner, item);
        } else {
            add_declaration(site, item);
        }
    }
}

void expand_machine(Builder *builder, const Item *machine)
{
    Scope *scope = NEW(builder->arena, Scope);
    *scope = (Scope){.outer = builder->scopes->files, .state = new_state(builder, NULL, machine)};
    builder->scopes->machine = scope;
    builder->machine->name = machine->name.text;
    builder->machine->doc = machine->doc;
    builder->machine->span = machine->name.span;

    const Site site = {.builder = builder, .scope = scope, .state = scope->state};
    expand_items(&site, scope->state, &machine->items);
    finish_state(&site, scope->state);
}

void declare_file(Builder *builder, File *file)
{
    Scope *files = builder->scopes->files;
    const Site site = {.builder = builder, .scope = files};
    const ItemList *items = &file->tree->items;
    file->first_symbol = files->symbols.count;
    for (size_t i = 0; i < items->count && !builder->budget->exhausted; i++) {
        add_declaration(&site, items->items[i]);
    }
    file->end_symbol = files->symbols.count;
    if (file->importer != NULL) {
        PUSH(builder->arena, files->imported, file);
    }
}
