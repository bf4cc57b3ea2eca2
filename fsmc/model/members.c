/* Checks what states hold: blocks, reactions, arrows and deferrals. Members come in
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
        transition->guard = transition->condition = check_condition(&guarding, branch->guard);
        note_needs(site, transition->guard, STOPWATCH_FOR_CODE);
    }
    transition->targets = check_targets(site, &branch->targets);
    check_block(site, &branch->effect, &transition->effect);
    return transition;
}

/* The arrow of an initial or a history, whose targets lie inside `parent`. */
static void check_start(const Site *site, State *owner, const State *parent, const Item *item)
{
    const BranchNode *branch = &item->branches.items[0];
    Site starting = *site;
    starting.starts_in = parent;
    Transition *arrow = check_branch(&starting, owner, branch, NULL);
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

/* The guard stands where the user's own does, or else at the trigger. */
static void add_precondition(const Site *site, Transition *transition, const Expr *precondition)
{
    Arena *arena = site->builder->arena;
    if (precondition != NULL &&
        spend_weight(site, transition->span, (size_t)precondition->weight + 1)) {
        const Expr *written = transition->condition;
        transition->guard =
            written_at(arena, make_both(arena, precondition, written),
                       written != NULL ? written->span : transition->reaction->span);
    }
}

static void check_reaction(Site *site, StateDraft *owner, const Item *item, TriggerKind kind)
{
    Arena *arena = site->builder->arena;
    Machine *machine = site->builder->machine;
    Reaction *reaction = NEW(arena, Reaction);
    reaction->kind = kind;
    reaction->overrides = site->state != owner;
    owner->state.polls_outside_part |= kind == TRIGGER_WHEN && !is_top_of_part(site);
    reaction->doc = item->doc;
    reaction->span = item->head;
    reaction->pattern = check_trigger(site, owner, item, reaction);
    const Expr *precondition = make_both(arena, while_unfinished(site), reaction->pattern);
    Transition **branches = NEW_ARRAY(&site->builder->scratch, Transition *, item->branches.count);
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
        add_precondition(site, transition, precondition);
        route_transition(site, transition);
        PUSH(arena, machine->transitions, transition);
        PUSH(arena, reaction->branches, transition);
        branches[i] = transition;
    }
    PUSH(arena, owner->state.reactions, reaction);
    if (item->kind == ITEM_CHOICE) {
        check_choice(site, owner, item, branches);
    } else if (item->kind == ITEM_ON) {
        note_hiding_patterns(site, item);
    }
}

static void check_during(Site *site, State *state, const BlockNode *node)
{
    const Expr *unfinished = while_unfinished(site);
    site->has_dt = true;
    state->polls_outside_part |= node->statements.count > 0 && !is_top_of_part(site);
    if (unfinished == NULL || node->statements.count == 0) {
        check_block(site, node, &state->during);
        return;
    }
    Statement guarded = {.kind = STATEMENT_IF,
                         .value = unfinished,
                         .span =
                             span_join(node->statements.items[0]->span,
                                       node->statements.items[node->statements.count - 1]->span)};
    check_block(site, node, &guarded.then);
    spend_weight(site, node->span, unfinished->weight);
    add_statement(site, &state->during, guarded);
}

/* Those in the braces of a use come first. */
static void check_deferral(const Site *site, State *state, const Item *item)
{
    require_queue(site, item->head, "defer");
    find_events(site, item, &state->deferred);
    for (size_t i = 0; i < item->paths.count; i++) {
        PUSH(site->builder->arena, state->deferrals, item->paths.items[i].span);
    }
    if (is_top_of_part(site)) {
        state->unfinished = while_unfinished(site);
    } else if (state->is_part) {
        drop_repeats(site->builder, &state->deferred);
        state->first_own_deferred = state->deferred.count;
    }
}

static void check_member(Builder *builder, const Member *member)
{
    const Item *item = member->item;
    State *state = &member->owner->state;
    Site site = {
        .builder = builder, .scope = member->scope, .state = member->paths_from, .owner = state};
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
        check_during(&site, state, &item->block);
        break;
    case ITEM_EXIT:
        check_block(&site, &item->block, &state->exit);
        break;
    case ITEM_DEFER:
        check_deferral(&site, state, item);
        break;
    case ITEM_ASSERT_ALWAYS:
        check_assertion(&site, item, ASSERT_ALWAYS);
        break;
    case ITEM_ASSERT_EVENTUALLY:
        check_assertion(&site, item, item->deadline != NULL ? ASSERT_WITHIN : ASSERT_EVENTUALLY);
        break;
    case ITEM_ASSERT_POSSIBLE:
        check_assertion(&site, item, ASSERT_POSSIBLE);
        break;
    case ITEM_ASSUME:
        check_assertion(&site, item, ASSERT_ASSUME);
        break;
    case ITEM_CONNECT:
        check_connection_block(builder, member->owner->use, item);
        break;
    case ITEM_CHOICE:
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
    case ITEM_TIMER:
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
    /* An `on *` must know all that its state defers. */
    for (int deferrals = 1; deferrals >= 0; deferrals--) {
        for (size_t i = 0; i < builder->members.count && !builder->budget->exhausted; i++) {
            if ((builder->members.items[i].item->kind == ITEM_DEFER) == deferrals) {
                check_member(builder, &builder->members.items[i]);
            }
        }
    }
    for (size_t i = 0; i < builder->scopes->states.count; i++) {
        StateDraft *draft = builder->scopes->states.items[i];
        drop_repeats(builder, &draft->state.deferred);
        supply_initials(builder, &draft->state);
        if (draft->state.is_part) {
            cancel_at_finals(builder, draft);
        }
    }
}
