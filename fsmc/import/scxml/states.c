/* States and their transitions. Ids are unique, so a target is always one name. Members are grouped
 * by kind, and keep their document order within each, which is the order that has a meaning. */
#include "import/scxml/chart.h"

#include "base/spelling.h"

static void report_unknown_state(ScxmlChart *chart, const char *id, Span span)
{
    if (diagnostics_full(chart->diagnostics)) {
        return;
    }
    report_error(chart->diagnostics, span, "no state has the id '%s'", id);
    Spelling spelling = {.typed = id, .work = &chart->spelling_work};
    for (size_t i = 0; i < chart->states.count && !chart->diagnostics->muted; i++) {
        if (chart->states.items[i]->id) {
            spelling_offer(&spelling, chart->states.items[i]->id);
        }
    }
    report_suggestion(chart->diagnostics, spelling.best);
}

/* Returns whether there are targets, all inside the site's state. */
static bool add_targets(ScxmlChart *chart, ScxmlSite site, const char *attribute,
                        BranchNode *branch)
{
    const char *list = xml_attribute(site.element, attribute);
    if (!list) {
        return false;
    }
    Span span = xml_attribute_span(site.element, attribute);
    bool inside = true;
    for (const char *id;
         builder_has_room(chart->builder, span) && (id = xml_next_word(chart->arena, &list));) {
        const ScxmlState *target = map_get(&chart->states_by_id, id);
        if (!target) {
            chart->builder->parts++;
            report_unknown_state(chart, id, span);
            continue;
        }
        inside &= chart_contains(site.state, target);
        PUSH(chart->arena, branch->targets, build_path(chart->builder, target->name, span));
    }
    return inside;
}

static BranchNode translate_branch(ScxmlChart *chart, ScxmlSite site)
{
    const XmlElement *element = site.element;
    BranchNode branch = {.span = element->tag};
    if (xml_attribute(element, "cond")) {
        branch.guard = translate_condition(chart, site);
    }
    /* SCXML leaves the source unless told not to, and always leaves a <parallel>. */
    bool leaves =
        !xml_attribute_is(element, "type", "internal") || xml_is(site.state->element, "parallel");
    branch.reenter = add_targets(chart, site, "target", &branch) && leaves && site.state->parent;
    branch.effect = translate_content(chart, site);
    return branch;
}

static Item *add_member(ScxmlChart *chart, Item *owner, ItemKind kind, const BranchNode *branch)
{
    Item *item = build_item(chart->builder, kind, NULL, branch->span);
    PUSH(chart->arena, item->branches, *branch);
    PUSH(chart->arena, owner->items, item);
    return item;
}

/* One `on` for the declared events, and a `done` for each state's end. They share the branch. */
static void add_triggers(ScxmlChart *chart, ScxmlSite site, ScxmlEventList events, Item *owner)
{
    Span span = site.element->tag;
    size_t before = chart->builder->bytes;
    BranchNode branch = translate_branch(chart, site);
    size_t branch_bytes = chart->builder->bytes - before;
    Item *on = NULL;
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i]->done || !builder_has_room(chart->builder, span)) {
            continue;
        }
        on = on ? on : add_member(chart, owner, ITEM_ON, &branch);
        PUSH(chart->arena, on->paths, build_path(chart->builder, events.items[i]->name, span));
    }
    for (size_t i = 0; i < events.count; i++) {
        ScxmlState *ended = events.items[i]->done;
        if (!ended || !builder_spend(chart->builder, branch_bytes + sizeof "done -> x;", span)) {
            continue;
        }
        Item *done = add_member(chart, owner, ITEM_DONE, &branch);
        if (ended != site.state) {
            PUSH(chart->arena, done->paths, build_path(chart->builder, ended->name, span));
        }
        chart->raises += !ended->done_is_named;
        ended->done_is_named = true;
    }
}

/* Marks the outermost state that a transition leaves, or may if it is internal. */
static void mark_left_at_once(ScxmlChart *chart, ScxmlSite site)
{
    const char *list = xml_attribute(site.element, "target");
    const char *id = list ? xml_next_word(chart->arena, &list) : NULL;
    const ScxmlState *target = id ? map_get(&chart->states_by_id, id) : NULL;
    if (!target) {
        return;
    }
    ScxmlState *left = chart->states.items[site.state->order];
    while (left->parent &&
           (!chart_contains(left->parent, target) || xml_is(left->parent->element, "parallel"))) {
        left = left->parent;
    }
    left->may_be_left_at_once = true;
}

void check_hasty_invokes(ScxmlChart *chart)
{
    for (size_t i = 0; i < chart->invokes.count; i++) {
        const ScxmlState *state = chart->invokes.items[i].state;
        while (state && !state->may_be_left_at_once) {
            state = state->parent;
        }
        if (state) {
            report_loss(chart->diagnostics, "early-invoke", chart->invokes.items[i].element->tag,
                        "this state may be left before the machine settles: SCXML would then "
                        "invoke nothing, but both stand-ins are called");
        }
    }
}

/* SCXML forbids one with no event, cond or target, since it would be taken without end. */
static bool is_left_out_as_empty(ScxmlChart *chart, const XmlElement *transition)
{
    if (xml_attribute(transition, "event") || xml_attribute(transition, "cond") ||
        xml_attribute(transition, "target")) {
        return false;
    }
    const bool is_empty = transition->children.count == 0;
    report_loss(chart->diagnostics, "empty-transition", transition->tag,
                "this transition has no event, cond or target, so %s",
                is_empty ? "it is left out" : "it repeats until the machine gives up settling");
    return is_empty;
}

static void add_transition(ScxmlChart *chart, ScxmlSite site, Item *owner)
{
    const XmlElement *element = site.element;
    const char *descriptors = xml_attribute(element, "event");
    const char *comment = build_comment(chart->builder, element->comment);
    size_t first = owner->items.count;
    bool widened = false;
    bool needs_no_host = !descriptors;
    if (descriptors) {
        const ScxmlEventList events = events_matching(chart, element, &widened);
        for (size_t i = 0; i < events.count; i++) {
            needs_no_host |= events.items[i]->is_raised || events.items[i]->done;
        }
        add_triggers(chart, site, events, owner);
    } else if (is_left_out_as_empty(chart, element)) {
        return;
    } else {
        BranchNode branch = translate_branch(chart, site);
        add_member(chart, owner, ITEM_ALWAYS, &branch);
    }
    if (needs_no_host) {
        mark_left_at_once(chart, site);
    }
    if (widened) {
        comment = build_comment(chart->builder, arena_printf(chart->arena, "%s\nevent=\"%s\"",
                                                             comment ? comment : "", descriptors));
    }
    if (owner->items.count > first) {
        owner->items.items[first]->comment = comment;
    } else if (!chart->diagnostics->errors) {
        report_loss(chart->diagnostics, "unmatched-descriptor",
                    xml_attribute_span(element, "event"),
                    "this matches no event, so the transition is left out; name the host's "
                    "events with --event");
    }
}

/* The one plain transition of an <initial> or a <history>. Its targets are empty after an error. */
static BranchNode default_branch(ScxmlChart *chart, const XmlElement *holder,
                                 const ScxmlState *state)
{
    const XmlElement *element = holder->children.count == 1 ? holder->children.items[0] : NULL;
    if (!element || !xml_attribute(element, "target") || xml_attribute(element, "event") ||
        xml_attribute(element, "cond")) {
        report_error(chart->diagnostics, element ? element->tag : holder->tag,
                     "<%s> holds one <transition>, with a target and no event or cond",
                     holder->name);
        return (BranchNode){.span = holder->tag};
    }
    BranchNode branch = translate_branch(chart, (ScxmlSite){element, state});
    branch.reenter = false;
    return branch;
}

static const ScxmlState *first_substate(const ScxmlState *state)
{
    for (size_t i = 0; i < state->children.count; i++) {
        if (!chart_is_history(state->children.items[i])) {
            return state->children.items[i];
        }
    }
    return NULL;
}

/* An `initial` that only names the first state says nothing. */
static void add_initial(ScxmlChart *chart, const ScxmlState *state, const BranchNode *branch,
                        const char *comment, Item *owner)
{
    const ScxmlState *first = first_substate(state);
    if (first && branch->targets.count == 1 && !branch->effect.span.source && !comment &&
        branch->targets.items[0].names.items[0].text == first->name) {
        return;
    }
    add_member(chart, owner, ITEM_INITIAL, branch)->comment =
        build_comment(chart->builder, comment);
}

static void add_initials(ScxmlChart *chart, const ScxmlState *state, Item *owner)
{
    const XmlElement *element = state->element;
    bool given = xml_attribute(element, "initial") && !xml_is(element, "parallel");
    if (given) {
        BranchNode branch = {.span = xml_attribute_span(element, "initial")};
        add_targets(chart, (ScxmlSite){element, state}, "initial", &branch);
        add_initial(chart, state, &branch, NULL, owner);
    }
    for (size_t i = 0; i < element->children.count; i++) {
        const XmlElement *child = element->children.items[i];
        if (!xml_is(child, "initial")) {
            continue;
        }
        if (given) {
            report_error(chart->diagnostics, child->tag, "the initial state is already given");
        }
        given = true;
        BranchNode branch = default_branch(chart, child, state);
        add_initial(chart, state, &branch, child->comment, owner);
    }
}

static Item *add_block(ScxmlChart *chart, Item *owner, ItemKind kind, Span span)
{
    Item *item = build_item(chart->builder, kind, NULL, span);
    item->block.span = span;
    PUSH(chart->arena, owner->items, item);
    return item;
}

static void add_handlers(ScxmlChart *chart, const ScxmlState *state, ItemKind kind, Item *owner)
{
    const XmlElement *element = state->element;
    for (size_t i = 0; i < element->children.count; i++) {
        const XmlElement *child = element->children.items[i];
        if (!xml_is(child, kind == ITEM_ENTRY ? "onentry" : "onexit")) {
            continue;
        }
        BlockNode block = translate_content(chart, (ScxmlSite){child, state});
        if (!block.span.source && !child->comment) {
            continue;
        }
        Item *item = add_block(chart, owner, kind, child->tag);
        item->block = block;
        item->comment = build_comment(chart->builder, child->comment);
        if (kind == ITEM_EXIT && block.statements.count && xml_is(element, "final") &&
            !state->parent->parent) {
            report_loss(chart->diagnostics, "final-exit", child->tag,
                        "this runs when the host stops the machine, not as it finishes");
        }
    }
}

static void add_invoke(ScxmlChart *chart, ScxmlSite site, Item *owner)
{
    StatementNode *begin = NULL;
    StatementNode *end = NULL;
    stand_in_invoke(chart, site, &begin, &end);
    Item *entry = add_block(chart, owner, ITEM_ENTRY, site.element->tag);
    Item *leaving = add_block(chart, owner, ITEM_EXIT, site.element->tag);
    entry->comment = build_comment(chart->builder, site.element->comment);
    PUSH(chart->arena, entry->block.statements, begin);
    PUSH(chart->arena, leaving->block.statements, end);
}

static ItemKind state_kind(const ScxmlState *state)
{
    if (chart_is_history(state)) {
        return xml_attribute_is(state->element, "type", "deep") ? ITEM_DEEP_HISTORY : ITEM_HISTORY;
    }
    if (xml_is(state->element, "parallel") && first_substate(state)) {
        return ITEM_PARALLEL;
    }
    return xml_is(state->element, "final") ? ITEM_FINAL : ITEM_STATE;
}

static Item *translate_state(ScxmlChart *chart, const ScxmlState *state)
{
    const XmlElement *element = state->element;
    Item *item =
        build_named_item(chart->builder, state_kind(state), state->name, state->id, element->tag);
    item->comment = build_comment(chart->builder, element->comment);
    if (!chart_is_history(state)) {
        translate_members(chart, state, item);
    } else if (element->children.count) {
        BranchNode branch = default_branch(chart, element, state);
        PUSH(chart->arena, item->branches, branch);
    }
    return item;
}

void translate_members(ScxmlChart *chart, const ScxmlState *state, Item *item)
{
    chart->builder->depth++;
    add_initials(chart, state, item);
    add_handlers(chart, state, ITEM_ENTRY, item);
    add_handlers(chart, state, ITEM_EXIT, item);
    const XmlElement *element = state->element;
    for (size_t i = 0;
         i < element->children.count && builder_spend(chart->builder, 0, element->tag); i++) {
        ScxmlSite site = {element->children.items[i], state};
        if (xml_is(site.element, "transition")) {
            add_transition(chart, site, item);
        } else if (xml_is(site.element, "invoke")) {
            add_invoke(chart, site, item);
        } else if (xml_is(site.element, "donedata")) {
            report_loss(chart->diagnostics, "event-data", site.element->tag,
                        "'done' carries no data, so <donedata> is left out");
        }
    }
    for (size_t i = 0; i < state->children.count && builder_has_room(chart->builder, element->tag);
         i++) {
        Item *child = translate_state(chart, state->children.items[i]);
        PUSH(chart->arena, item->items, child);
    }
    chart->builder->depth--;
}
