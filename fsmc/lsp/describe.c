/* A signature reads like the source, but comes from the model, so constants show their values. */
#include "lsp/describe.h"

#include "analysis/value_text.h"
#include "model/model.h"
#include "syntax/print.h"

static const struct {
    const char *keyword;
    int symbol;
    int completion;
} kinds[ENTITY_KINDS] = {
    [ENTITY_MACHINE] = {"machine ", 2, 9},       /* Module */
    [ENTITY_SUBMACHINE] = {"submachine ", 2, 9}, /* Module */
    [ENTITY_STATE] = {"state ", 5, 7},           /* Class */
    [ENTITY_CONST] = {"const ", 14, 21},         /* Constant */
    [ENTITY_DEF] = {"def ", 12, 3},              /* Function */
    [ENTITY_VAR] = {"var ", 13, 6},              /* Variable */
    [ENTITY_INPUT] = {"input ", 8, 5},           /* Field */
    [ENTITY_TIMER] = {"timer ", 13, 6},          /* Variable */
    [ENTITY_EVENT] = {"event ", 24, 23},         /* Event */
    [ENTITY_ACTION] = {"action ", 12, 3},        /* Function */
    [ENTITY_QUERY] = {"query ", 12, 3},          /* Function */
    [ENTITY_TYPE] = {"type ", 23, 22},           /* Struct */
    [ENTITY_ENUM] = {"enum ", 10, 13},           /* Enum */
    [ENTITY_MEMBER] = {"", 22, 20},              /* EnumMember */
    [ENTITY_PARAMETER] = {"", 13, 6},            /* Variable */
    [ENTITY_LOCAL] = {"", 13, 6},                /* Variable */
};

int symbol_kind_of(EntityKind kind)
{
    return kinds[kind].symbol;
}

int completion_kind_of(EntityKind kind)
{
    return kinds[kind].completion;
}

static bool is_known(const Type *type)
{
    return type != NULL && type->kind != TYPE_ERROR;
}

static void add_range(Buffer *out, const Entity *entity, const Type *type, Value low, Value high)
{
    text_value(out, entity->machine, type, low, NOTATION_SCRIPT);
    buffer_add(out, "..");
    text_value(out, entity->machine, type, high, NOTATION_SCRIPT);
}

/* `slot` may be NULL. */
static void add_type(Buffer *out, const Entity *entity, const Type *type, const Slot *slot)
{
    if (!is_known(type)) {
        return;
    }
    buffer_printf(out, ": %s", type->name);
    if (slot != NULL && slot->ranged) {
        buffer_add(out, " in ");
        add_range(out, entity, type, slot->low, slot->high);
    }
    buffer_add(out, slot != NULL && slot->wraps ? " wraps" : "");
}

static void add_parameters(Buffer *out, const Entity *entity)
{
    const SlotList *slots = entity->parameters;
    const bool needs_parentheses = slots->count > 0 || entity->kind != ENTITY_EVENT;
    buffer_add(out, needs_parentheses ? "(" : "");
    for (size_t i = 0; i < slots->count; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : "", slots->items[i].name);
        add_type(out, entity, slots->items[i].type, &slots->items[i]);
    }
    buffer_add(out, needs_parentheses ? ")" : "");
}

static void add_path(Buffer *out, const State *state)
{
    if (state->parent->parent != NULL) {
        add_path(out, state->parent);
        buffer_add_char(out, '.');
    }
    buffer_add(out, state->name);
}

static void add_state(Buffer *out, Arena *arena, const State *state)
{
    static const char *const keywords[] = {
        [STATE_PLAIN] = "state",     [STATE_PARALLEL] = "parallel",
        [STATE_FINAL] = "final",     [STATE_CHOICE] = "choice",
        [STATE_HISTORY] = "history", [STATE_DEEP_HISTORY] = "deep history",
    };
    buffer_printf(out, "%s ", keywords[state->kind]);
    add_path(out, state);
    if (state->submachine != NULL) {
        buffer_printf(out, " = %s", print_excerpt(arena, state->use));
    }
}

static void add_members(Buffer *out, const Type *type)
{
    enum { MOST_MEMBERS = 16 };
    for (size_t i = 0; i < type->members.count && i < MOST_MEMBERS; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : " { ", type->members.items[i].text);
        if (type->has_values) {
            buffer_printf(out, " = %jd", (intmax_t)type->values[i]);
        }
    }
    buffer_add(out, type->members.count > MOST_MEMBERS ? ", ... }" : " }");
}

/* The name, with whatever parameters, type and value it has. */
static void add_declarator(Buffer *out, Arena *arena, const Entity *entity)
{
    const EntityKind kind = entity->kind;
    if (entity->parameters != NULL && kind != ENTITY_TIMER) {
        add_parameters(out, entity);
    }
    add_type(out, entity, entity->type, entity->slot);
    if (entity->value != NULL && is_known(entity->type) && entity->type->kind != TYPE_OPAQUE) {
        buffer_add(out, " = ");
        text_value(out, entity->machine, entity->type, *entity->value, NOTATION_SCRIPT);
    } else if (kind == ENTITY_DEF || kind == ENTITY_CONST) {
        buffer_printf(out, " = %s", print_excerpt(arena, entity->item->value->span));
    }
}

const char *entity_signature(Arena *arena, const Entity *entity)
{
    Buffer out = {0};
    const EntityKind kind = entity->kind;
    const Item *item = entity->item;
    if (kind == ENTITY_STATE) {
        add_state(&out, arena, entity->state);
        return buffer_finish(&out, arena);
    }
    if (kind == ENTITY_MEMBER) {
        return arena_printf(arena, "%s.%s = %jd", item->name.text, entity->name.text,
                            (intmax_t)entity->value->integer);
    }
    const bool is_private = kind == ENTITY_EVENT && item != NULL && entity->event->is_private;
    buffer_printf(&out, "%s%s%s", is_private ? "private " : "", kinds[kind].keyword,
                  entity->name.text);
    if (kind == ENTITY_ENUM) {
        add_members(&out, entity->type);
    } else if (kind == ENTITY_TYPE) {
        buffer_printf(&out, " %%{%.*s%%}", (int)strcspn(item->code.text, "\n"), item->code.text);
    } else if (kind == ENTITY_SUBMACHINE && item->slots.count > 0) {
        const SlotNode *slots = item->slots.items;
        const Span span = span_join(slots[0].span, slots[item->slots.count - 1].span);
        buffer_printf(&out, "(%s)", print_excerpt(arena, span));
    } else if (kind != ENTITY_TIMER) {
        add_declarator(&out, arena, entity);
    }
    return buffer_finish(&out, arena);
}

const char *entity_remark(Arena *arena, const Entity *entity)
{
    const Slot *slot = entity->slot;
    const Expr *meaning = entity->meaning;
    if (entity->kind == ENTITY_TIMER) {
        return "A time that counts down, and the event of its running out.";
    }
    if (entity->kind == ENTITY_CONST && entity->value != NULL &&
        entity->item->value->depth + entity->item->value->path.names.count > 0) {
        return arena_printf(arena, "Written as %s.",
                            print_excerpt(arena, entity->item->value->span));
    }
    if (!is_known(entity->type) || entity->type->kind != TYPE_INTEGER) {
        return NULL;
    }
    if (slot != NULL && !slot->ranged) {
        return arena_printf(arena, "Range: %jd..%jd.", (intmax_t)slot->low.integer,
                            (intmax_t)slot->high.integer);
    }
    if (slot == NULL && meaning != NULL && entity->value == NULL && meaning->low > INT64_MIN &&
        meaning->high < INT64_MAX) {
        return arena_printf(arena, "Range: %jd..%jd.", (intmax_t)meaning->low,
                            (intmax_t)meaning->high);
    }
    return NULL;
}

const char *entity_doc(const Entity *entity)
{
    if (entity->kind == ENTITY_STATE) {
        return entity->state->doc;
    }
    const bool is_held = entity->kind == ENTITY_PARAMETER || entity->kind == ENTITY_MEMBER;
    return entity->item != NULL && !is_held ? entity->item->doc : NULL;
}
