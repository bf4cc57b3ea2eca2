/* StateSmith's history is a variable that a state sets as it is entered, if an arrow leads to that
 * state. It tracks its siblings, and the children of those that hold a $HC, and so on. The
 * language's history records whatever is active as its parent is left. The two mostly agree; where
 * they may not, this writes out the variable, and a choice that tests it. */
#include "import/statesmith/statesmith.h"

typedef struct HistorySurvey {
    Arena *arena;
    const Vertex *parent;
    VertexList tracked;
    bool goes_deep;
    bool stops_short; /* at some composite */
    bool differs;
} HistorySurvey;

static bool leads_out_of(const Vertex *choice, const Vertex *outer)
{
    for (size_t i = 0; i < choice->outgoing.count; i++) {
        const Vertex *target = choice->outgoing.items[i]->target;
        if (target == outer || !vertex_contains(outer, target)) {
            return true;
        }
    }
    return false;
}

static void survey_children(HistorySurvey *survey, const Vertex *vertex)
{
    for (size_t i = 0; i < vertex->children.count; i++) {
        Vertex *child = vertex->children.items[i];
        if (child->kind == VERTEX_CHOICE) {
            survey->differs |= leads_out_of(child, survey->parent);
        }
        if (!vertex_is_state(child)) {
            continue;
        }
        const bool is_composite = vertex_first_state(child) != NULL;
        if (child->is_tracked) {
            PUSH(survey->arena, survey->tracked, child);
        }
        survey->differs |= !child->is_tracked && (is_composite || child->incoming.count > 0);
        survey->goes_deep |= is_composite && child->continues_history;
        survey->stops_short |= is_composite && !child->continues_history;
        if (child->continues_history) {
            survey_children(survey, child);
        }
    }
}

static bool is_entered_from_inside(const Vertex *history)
{
    for (size_t i = 0; i < history->incoming.count; i++) {
        const Vertex *source = history->incoming.items[i]->source;
        if (source->kind != VERTEX_INITIAL && vertex_contains(history->parent, source)) {
            return true;
        }
    }
    return false;
}

static ExprNode *member(TreeBuilder *builder, const Item *type, size_t index, Span span)
{
    ExprNode *node = build_reference(builder, type->name.text, span);
    PUSH(builder->arena, node->path.names, type->names.items[index]);
    return node;
}

static void write_out(DiagramTranslation *translation, Vertex *history, VertexList tracked)
{
    Arena *arena = translation->arena;
    TreeBuilder *builder = translation->builder;
    const Span span = history->span;
    const char *owner = history->parent->parent ? history->parent->name : "top";
    const char *name = name_claim(arena, &translation->value_names,
                                  arena_printf(arena, "%s_last", phrase_lower(arena, owner)));
    Item *type = build_item(builder, ITEM_ENUM, arena_printf(arena, "%s_state", name), span);
    NameScope members = {.kind = NAME_STATE};
    PUSH(arena, type->names, ((Name){name_claim(arena, &members, "None"), span}));
    for (size_t i = 0; i < tracked.count && builder_has_room(builder, span); i++) {
        Vertex *state = tracked.items[i];
        PUSH(arena, type->names, ((Name){name_claim(arena, &members, state->name), span}));
        StatementNode *record = build_statement(builder, NODE_ASSIGN, name, span);
        record->value = member(builder, type, i + 1, span);
        PUSH(arena, state->entry_addition.statements, record);
        Edge *edge = diagram_add_edge(translation->diagram, history, state, "", span);
        edge->condition =
            build_operation(builder, OPERATOR_EQUAL, build_reference(builder, name, span),
                            member(builder, type, i + 1, span));
    }
    Item *variable = build_item(builder, ITEM_VAR, name, span);
    variable->doc = arena_printf(arena, "The state that %s resumes.", history->name);
    PUSH(arena, variable->slots,
         ((SlotNode){.name = variable->name, .type = type->name, .span = span}));
    PUSH(arena, translation->types, type);
    PUSH(arena, translation->data, variable);
    history->kind = VERTEX_CHOICE;
    history->outgoing.items[0]->label.is_else = true;
}

void statesmith_lower_histories(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    for (size_t i = 0; translation->statesmith && i < diagram->vertices.count; i++) {
        Vertex *history = diagram->vertices.items[i];
        if (history->kind != VERTEX_HISTORY || history->is_removed ||
            history->parent->kind != VERTEX_STATE || translation->diagnostics->errors) {
            continue;
        }
        HistorySurvey survey = {.arena = translation->arena, .parent = history->parent};
        survey_children(&survey, history->parent);
        translation->builder->parts += survey.tracked.count;
        const bool differs = survey.differs || (survey.goes_deep && survey.stops_short) ||
                             is_entered_from_inside(history);
        if (builder_has_room(translation->builder, history->span) && differs &&
            history->outgoing.count == 1) {
            write_out(translation, history, survey.tracked);
        } else if (survey.goes_deep) {
            history->kind = VERTEX_DEEP_HISTORY;
        }
    }
    diagram_index(diagram);
}
