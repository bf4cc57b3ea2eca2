/* The type and range of a var, an input, a parameter or a result. */
#include "fsmrt_math.h"
#include "model/builder.h"
#include "model/evaluate.h"

#include <string.h>

static bool check_range_end(const Site *site, const ExprNode *node, const Slot *slot, Value *end)
{
    const Expr *expr = convert(site, check_expression(site, node), slot);
    expr = require_constant(site, expr, "a range", NULL);
    if (has_failed(expr)) {
        return false;
    }
    *end = expr->value;
    if (slot->type->kind == TYPE_FLOAT) {
        if (!fsmrt_equal_f32(end->real, end->real)) {
            refuse(site, node->span, "the end of a range cannot be NaN");
            return false;
        }
    } else if (clamp_to_slot(slot, *end).integer != end->integer) {
        refuse(site, node->span, "%jd does not fit in '%s', which holds %jd to %jd",
               (intmax_t)end->integer, slot->type->name, (intmax_t)slot->low.integer,
               (intmax_t)slot->high.integer);
        return false;
    }
    return true;
}

static void check_range(const Site *site, const SlotNode *node, Slot *slot)
{
    const Span span = span_join(node->low->span, node->high->span);
    const TypeKind kind = slot->type->kind;
    if (kind == TYPE_BOOL || kind == TYPE_ENUM || kind == TYPE_OPAQUE) {
        refuse(site, span, "'%s' cannot have a range; only numbers and times can",
               slot->type->name);
        return;
    }
    Value low = {0};
    Value high = {0};
    const bool has_low = check_range_end(site, node->low, slot, &low);
    if (!check_range_end(site, node->high, slot, &high) || !has_low) {
        return;
    }
    if (kind == TYPE_FLOAT ? low.real > high.real : low.integer > high.integer) {
        refuse(site, span, "this range is empty: its low end must come first");
        return;
    }
    slot->ranged = true;
    slot->low = low;
    slot->high = high;
}

Slot check_slot(const Site *site, const SlotNode *node)
{
    Slot slot = slot_of_type(find_type(site, node->type));
    slot.name = node->name.text;
    slot.span = node->name.span;
    if (node->low != NULL) {
        check_range(site, node, &slot);
    }
    slot.wraps = node->wraps && slot.type->kind == TYPE_INTEGER;
    if (node->wraps && !slot.wraps && slot.type->kind != TYPE_ERROR) {
        refuse(site, node->span, "'%s' cannot wrap; only integers can", slot.type->name);
    }
    return slot;
}

SlotList check_parameters(const Site *site, const Item *item)
{
    SlotList slots = {0};
    if (item->slots.count > PARAMETER_LIMIT) {
        refuse(site, item->slots.items[PARAMETER_LIMIT].span, "'%s' has more than %d parameters",
               item->name.text, PARAMETER_LIMIT);
        site->builder->budget->exhausted = true;
    }
    if (!spend_weight(site, item->name.span, item->slots.count)) {
        return slots;
    }
    for (size_t i = 0; i < item->slots.count; i++) {
        const Slot slot = check_slot(site, &item->slots.items[i]);
        bool is_repeat = false;
        for (size_t j = 0; j < i && !is_repeat; j++) {
            is_repeat = strcmp(slots.items[j].name, slot.name) == 0;
        }
        if (is_repeat) {
            refuse(site, slot.span, "'%s' already has a parameter '%s'", item->name.text,
                   slot.name);
        } else {
            note_parameter(site, item, slot);
        }
        PUSH(site->builder->arena, slots, slot);
    }
    return slots;
}
