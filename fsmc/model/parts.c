/* A machine that is used as a part of another. It is expanded like a submachine, but sees only what
 * it would when compiled alone, and a final at its top level finishes just this use. */
#include "model/builder.h"

#include <ctype.h>
#include <string.h>

static void add_file_names(Builder *builder, Scope *scope, const File *file)
{
    for (size_t i = file->first_symbol; i < file->end_symbol; i++) {
        Symbol *symbol = builder->scopes->files->symbols.items[i];
        map_put(&scope->names[symbol->space], builder->arena, symbol->name.text, symbol);
        PUSH(builder->arena, scope->symbols, symbol);
    }
}

/* The names of a file and of all that it imports. */
static Scope *own_scope(const Site *site, File *file, Span use)
{
    Builder *builder = site->builder;
    if (file->own_scope != NULL) {
        return file->own_scope;
    }
    Scope *scope = file->own_scope = NEW(builder->arena, Scope);
    file->reached_from = file;
    const File *next = file;
    for (size_t done = 0; next != NULL; done++) {
        add_file_names(builder, scope, next);
        for (size_t i = 0; i < next->imports.count; i++) {
            File *imported = next->imports.items[i];
            if (imported->reached_from != file) {
                imported->reached_from = file;
                PUSH(builder->arena, scope->imported, imported);
            }
        }
        next = done < scope->imported.count ? scope->imported.items[done] : NULL;
    }
    spend_weight(site, use, scope->symbols.count + scope->imported.count);
    return scope;
}

const Item *find_part(const Site *site, Name name, Scope **own_files)
{
    const Scope *files = site->scope;
    while (files->outer != NULL) {
        files = files->outer;
    }
    const Item *found = NULL;
    for (size_t i = 0; i < files->imported.count; i++) {
        File *file = files->imported.items[i];
        const ItemList *items = &file->tree->items;
        for (size_t j = 0; j < items->count && spend_text(site, name.span, 1); j++) {
            const Item *item = items->items[j];
            if (item->kind != ITEM_MACHINE || strcmp(item->name.text, name.text) != 0) {
                continue;
            }
            if (found != NULL) {
                refuse(site, name.span, "two imported machines are named '%s'", name.text);
                report_note(site->builder->diagnostics, found->head, "one is here");
                report_note(site->builder->diagnostics, item->head, "and the other is here");
                return found;
            }
            found = item;
            file->machine_is_used = true;
            *own_files = own_scope(site, file, name.span);
            refer(site, name.span, item->name.span);
        }
    }
    return found;
}

Scope *machine_scope(Scope *scope)
{
    while (scope->around != NULL && !scope->state->state.is_part) {
        scope = scope->around;
    }
    return scope;
}

const char *definition_noun(const Scope *use)
{
    return use->state->state.is_part ? "machine" : "submachine";
}

bool is_top_of_part(const Site *site)
{
    return site->owner->is_part && site->owner == &site->scope->state->state;
}

/* Balanced, since there may be more finals than an expression may have levels. */
static const Expr *none_active(Arena *arena, const State *const *states, size_t count)
{
    if (count == 1) {
        return make_not(arena, make_active(arena, states[0], states[0]->span));
    }
    const size_t half = count / 2;
    const Expr *first = none_active(arena, states, half);
    return make_both(arena, first, none_active(arena, states + half, count - half));
}

const Expr *while_unfinished(const Site *site)
{
    const StateList *finals = &site->scope->state->finals;
    if (!is_top_of_part(site) || finals->count == 0 ||
        !spend_weight(site, site->owner->span, finals->count)) {
        return NULL;
    }
    return none_active(site->builder->arena, finals->items, finals->count);
}

void cancel_at_finals(Builder *builder, const StateDraft *part)
{
    const Site site = {.builder = builder};
    const EventList *events = &builder->machine->events;
    if (part->finals.count == 0 || !spend_text(&site, part->state.span, events->count)) {
        return;
    }
    for (size_t i = 0; i < events->count; i++) {
        const Event *event = events->items[i];
        if (!event->delayed || !state_contains(&part->state, event->owner) ||
            !spend_weight(&site, part->state.span, part->finals.count)) {
            continue;
        }
        for (size_t j = 0; j < part->finals.count; j++) {
            State *final = &builder->scopes->states.items[part->finals.items[j]->index]->state;
            add_statement(&site, &final->entry,
                          (Statement){.kind = STATEMENT_CANCEL, .event = event});
        }
    }
}

static bool continues_identifier(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool mentions_self(const char *code)
{
    for (const char *at = code; (at = strstr(at, "self")) != NULL; at++) {
        if ((at == code || !continues_identifier(at[-1])) &&
            !continues_identifier(at[strlen("self")])) {
            return true;
        }
    }
    return false;
}

void check_body_in_part(const Site *site, const Symbol *function)
{
    const Scope *part = machine_scope(site->scope);
    const char *code = function->item->code.text;
    if (part->around == NULL || code == NULL || !mentions_self(code)) {
        return;
    }
    const Site outside = {.builder = site->builder, .scope = part->around};
    refuse(&outside, part->state->item->head, "'%s' must be connected: its C body mentions 'self'",
           function->name.text);
    report_note(site->builder->diagnostics, function->name.span,
                "there it means an instance of '%s', which a part does not have",
                part->submachine->name.text);
    advise(site, "add 'connect %s%s' in the braces of this use", function->name.text,
           function->item->kind == ITEM_QUERY ? " = ...;" : " { ... }");
}
