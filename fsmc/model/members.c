/* Checks what states hold: blocks, reactions, arrows, deferrals and assertions. Members come in
 * source order, which therefore numbers the transitions. */
#include "model/builder.h"

static const State *first_real_child(const State *state)
{
    for (size_t i = 0; i < state->children.count; i++) {
        if (!state_is_history(state->children.items[i])) {
            return state->children.items[i];
        }
    }
    return NULL;
}

static Transition *check_branch(const Site *site, const State *source, const BranchNode *branch,
                                const char *guard_noun)
{
    Transition *transition = NEW(site->builder->arena, Transition);
    *transition = (Transition){.source = source, .reenter = branch->reenter, .span = branch->span};
    if (branch->guard != NULL) {
        Site guarding = *site;
        guarding.no_random = guard_noun;
        transition->guard = check_condition(&guarding, branch->guard);
    }
    transition->targets = check_targets(site, &branch->targets);
    check_block(site, &branch->effect, &transition->effect);
    return transition;
}

/* The arrow of an initial or a history, whose targets lie inside `parent`. */
static void check_start(const Site *site, State *owner, const State *parent, const Item *item)
{
    const BranchNode *branch = &item->branches.items[0];
    Transition *arrow = check_branch(site, owner, branch, NULL);
    arrow->doc = owner == parent ? item->doc : NULL;
    owner->initial = arrow;
    for (size_t i = 0; i < arrow->targets.count; i++) {
        const State *target = arrow->targets.items[i];
        const Span span = branch->targets.items[i].span;
        if (target == parent || !state_contains(parent, target)) {
            refuse(site, span, "%s must lead to a state inside '%s', and '%s' is not one",
                   owner == parent ? "'initial'" : "a history's arrow", parent->short_name,
                   target->short_name);
        } else if (owner != parent && target->parent == parent && state_is_history(target)) {
            refuse(site, span, "a history's arrow cannot lead to a history of the same state");
        }
    }
}

static void check_initial(const Site *site, StateDraft *owner, const Item *item)
{
    State *state = &owner->state;
    if (state->kind == STATE_PARALLEL) {
        refuse(site, item->head, "a parallel has no 'initial': all its regions start together");
    } else if (state->initial != NULL) {
        refuse(site, item->head, "'%s' already has an 'initial'", state->name);
        report_note(site->builder->diagnostics, state->initial->span, "the first one is here");
    } else if (state->children.count > 0) {
        check_start(site, state, state, item);
    } else if (!owner->incomplete && owner->parent != NULL) {
        refuse(site, item->head, "'%s' has no states inside to start in", state->name);
        advise(site, "'initial' belongs in the state or machine around the one that it names");
    }
}

/* A repeat is no error, since two of a submachine's parameters may stand for one event. */
static void drop_repeats(Builder *builder, EventList *list)
{
    const size_t mark = ++builder->latest_mark;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Event *event = list->items[i];
        if (builder->event_marks[event->index] != mark) {
            builder->event_marks[event->index] = mark;
            list->items[kept++] = event;
        }
    }
    list->count = kept;
}

static void find_events(const Site *site, const Item *item, EventList *list)
{
    const size_t copies = item->branches.count > 0 ? item->branches.count : 1;
    for (size_t i = 0; i < item->paths.count; i++) {
        if (!spend_weight(site, item->head, copies)) {
            return;
        }
        const Event *event = find_event(site, &item->paths.items[i]);
        if (event != NULL) {
            PUSH(site->builder->arena, *list, event);
        }
    }
}

static void name_arguments(Site *site, const Item *item)
{
    const NameList *names = &item->names;
    if (names->count > PARAMETER_LIMIT) {
        refuse(site, item->head, "an event has at most %d arguments", PARAMETER_LIMIT);
        site->builder->budget->exhausted = true;
        return;
    }
    site->arguments = names;
    const Event *event = site->event;
    if (event != NULL &&
        !check_arity(site, item->head, event->name, event->parameters.count, names->count)) {
        report_note(site->builder->diagnostics, event->span, "'%s' is declared here", event->name);
    }
    for (size_t i = 0; i < names->count; i++) {
        if (find_argument(site, names->items[i].text) != i) {
            refuse(site, names->items[i].span, "two arguments are named '%s'",
                   names->items[i].text);
        }
    }
}

static void explain_never_done(const Site *site, const StateDraft *draft)
{
    const State *state = &draft->state;
    for (size_t i = 0; state->kind == STATE_PARALLEL && i < state->children.count; i++) {
        const State *region = state->children.items[i];
        const StateDraft *inner = site->builder->scopes->states.items[region->index];
        if (!state_is_history(region) && !inner->can_be_done) {
            explain_never_done(site, inner);
            return;
        }
    }
    if (state->kind == STATE_FINAL) {
        advise(site, "entering a final makes the state around it done; name that one");
    } else {
        report_note(site->builder->diagnostics, state->span, "'%s' has no 'final' directly inside",
                    state->name);
    }
}

static const State *check_done(const Site *site, StateDraft *owner, const Item *item)
{
    require_queue(site, item->head, "done");
    const Path *path = item->paths.count > 0 ? &item->paths.items[0] : NULL;
    StateDraft *done = path != NULL ? find_state(site, path, path->names.count) : owner;
    if (done == NULL) {
        return NULL;
    }
    if (done->parent == NULL) {
        refuse(site, item->head, "the machine itself is never 'done': a final in it finishes it");
        advise(site, "use the final's 'entry', or name a state, as in 'done Working'");
    } else if (!done->can_be_done) {
        refuse(site, item->head, "'%s' can never be done", done->state.short_name);
        explain_never_done(site, done);
    }
    done->state.done_awaited = true;
    return &done->state;
}

static void check_choice(const Site *site, const Item *item)
{
    for (size_t i = 0; i < item->branches.count; i++) {
        const BranchNode *branch = &item->branches.items[i];
        if (branch->targets.count == 0) {
            refuse(site, branch->span, "every branch of a choice needs a target");
        }
        if (i + 1 == item->branches.count && branch->guard != NULL) {
            refuse(site, branch->guard->span, "the last branch of a choice cannot have a guard");
            advise(site, "a choice must always lead somewhere; add 'else -> State;'");
        }
    }
}

static void check_trigger(Site *site, StateDraft *owner, const Item *item, Reaction *reaction)
{
    switch (reaction->kind) {
    case TRIGGER_EVENT:
        find_events(site, item, &reaction->events);
        drop_repeats(site->builder, &reaction->events);
        site->event = reaction->events.count == 1 ? reaction->events.items[0] : NULL;
        if (item->names.count > 0) {
            name_arguments(site, item);
        }
        break;
    case TRIGGER_AFTER:
    case TRIGGER_EVERY:
        reaction->duration = check_duration(site, item->value);
        site->builder->machine->uses_random |= reaction->duration->draws;
        break;
    case TRIGGER_DONE:
        reaction->done = check_done(site, owner, item);
        break;
    case TRIGGER_WHEN:
        if (item->value != NULL) {
            Site polling = *site;
            polling.no_random = "a 'when'";
            reaction->duration = check_duration(&polling, item->value);
        }
        break;
    case TRIGGER_ALWAYS:
        break;
    }
}

static void check_reaction(Site *site, StateDraft *owner, const Item *item, TriggerKind kind)
{
    Arena *arena = site->builder->arena;
    Machine *machine = site->builder->machine;
    Reaction *reaction = NEW(arena, Reaction);
    reaction->kind = kind;
    reaction->overrides = site->state != owner;
    reaction->doc = item->doc;
    reaction->span = item->head;
    check_trigger(site, owner, item, reaction);
    for (size_t i = 0; i < item->branches.count; i++) {
        const BranchNode *branch = &item->branches.items[i];
        if (!check_count(site, item->head, machine->transitions.count + 1, "transitions")) {
            return;
        }
        Transition *transition = check_branch(site, &owner->state, branch,
                                              item->kind == ITEM_WHEN ? "a 'when'" : "a guard");
        transition->index = machine->transitions.count;
        transition->reaction = reaction;
        transition->doc = branch->doc != NULL ? branch->doc : item->doc;
        route_transition(site, transition);
        PUSH(arena, machine->transitions, transition);
        PUSH(arena, reaction->branches, transition);
    }
    PUSH(arena, owner->state.reactions, reaction);
}

static void check_assertion(Site *site, const State *state, const Item *item, AssertionKind kind)
{
    site->no_random = "an assertion";
    Assertion *assertion = NEW(site->builder->arena, Assertion);
    *assertion = (Assertion){.kind = kind,
                             .state = state,
                             .claim = check_condition(site, item->value),
                             .doc = item->doc,
                             .span = item->span};
    PUSH(site->builder->arena, site->builder->machine->assertions, assertion);
}

static void check_member(Builder *builder, const Member *member)
{
    Site site = {.builder = builder, .scope = member->scope, .state = member->paths_from};
    const Item *item = member->item;
    State *state = &member->owner->state;
    switch (item->kind) {
    case ITEM_INITIAL:
        check_initial(&site, member->owner, item);
        break;
    case ITEM_HISTORY:
    case ITEM_DEEP_HISTORY:
        if (item->branches.count > 0) {
            check_start(&site, state, state->parent, item);
        }
        break;
    case ITEM_ENTRY:
        check_block(&site, &item->block, &state->entry);
        break;
    case ITEM_DURING:
        site.has_dt = true;
        check_block(&site, &item->block, &state->during);
        break;
    case ITEM_EXIT:
        check_block(&site, &item->block, &state->exit);
        break;
    case ITEM_DEFER:
        require_queue(&site, item->head, "defer");
        find_events(&site, item, &state->deferred);
        for (size_t i = 0; i < item->paths.count; i++) {
            PUSH(builder->arena, state->deferrals, item->paths.items[i].span);
        }
        break;
    case ITEM_ASSERT_ALWAYS:
        check_assertion(&site, state, item, ASSERT_ALWAYS);
        break;
    case ITEM_ASSERT_EVENTUALLY:
        check_assertion(&site, state, item, ASSERT_EVENTUALLY);
        break;
    case ITEM_ASSERT_POSSIBLE:
        check_assertion(&site, state, item, ASSERT_POSSIBLE);
        break;
    case ITEM_CHOICE:
        check_choice(&site, item);
        check_reaction(&site, member->owner, item, TRIGGER_ALWAYS);
        break;
    case ITEM_ON:
        check_reaction(&site, member->owner, item, TRIGGER_EVENT);
        break;
    case ITEM_AFTER:
        check_reaction(&site, member->owner, item, TRIGGER_AFTER);
        break;
    case ITEM_EVERY:
        check_reaction(&site, member->owner, item, TRIGGER_EVERY);
        break;
    case ITEM_DONE:
        check_reaction(&site, member->owner, item, TRIGGER_DONE);
        break;
    case ITEM_ALWAYS:
        check_reaction(&site, member->owner, item, TRIGGER_ALWAYS);
        break;
    case ITEM_WHEN:
        check_reaction(&site, member->owner, item, TRIGGER_WHEN);
        break;
    case ITEM_IMPORT:
    case ITEM_CODE:
    case ITEM_HEADER_CODE:
    case ITEM_MACHINE:
    case ITEM_SUBMACHINE:
    case ITEM_CONST:
    case ITEM_ENUM:
    case ITEM_TYPE:
    case ITEM_DEF:
    case ITEM_VAR:
    case ITEM_INPUT:
    case ITEM_EVENT:
    case ITEM_ACTION:
    case ITEM_QUERY:
    case ITEM_CLOCK:
    case ITEM_QUEUE:
    case ITEM_STATE:
    case ITEM_PARALLEL:
    case ITEM_FINAL:
        UNREACHABLE();
    }
}

static void start_in_first_child(Arena *arena, State *owner, const State *parent)
{
    const State *first = first_real_child(parent);
    if (owner->initial == NULL && first != NULL) {
        Transition *arrow = NEW(arena, Transition);
        arrow->source = owner;
        PUSH(arena, arrow->targets, first);
        owner->initial = arrow;
    }
}

static void supply_initials(Builder *builder, State *state)
{
    if (state->kind != STATE_PLAIN) {
        return;
    }
    start_in_first_child(builder->arena, state, state);
    for (size_t i = 0; state->initial != NULL && i < state->initial->targets.count; i++) {
        const State *target = state->initial->targets.items[i];
        if (state_is_history(target) && target->parent == state) {
            start_in_first_child(builder->arena,
                                 &builder->scopes->states.items[target->index]->state, state);
        }
    }
}

void check_members(Builder *builder)
{
    builder->event_marks = NEW_ARRAY(&builder->scratch, size_t, builder->machine->events.count);
    for (size_t i = 0; i < builder->members.count && !builder->budget->exhausted; i++) {
        check_member(builder, &builder->members.items[i]);
    }
    for (size_t i = 0; i < builder->scopes->states.count; i++) {
        State *state = &builder->scopes->states.items[i]->state;
        drop_repeats(builder, &state->deferred);
        supply_initials(builder, state);
    }
}
