/* An enum's members and their values. As in C, one that gives none has one more than the last. */
#include "model/builder.h"

#include <inttypes.h>

/* The smallest storage that holds every value. */
static void fit_storage(Type *type)
{
    type->least = type->greatest = type->values[0];
    for (size_t i = 1; i < type->members.count; i++) {
        type->least = type->values[i] < type->least ? type->values[i] : type->least;
        type->greatest = type->values[i] > type->greatest ? type->values[i] : type->greatest;
    }
    type->is_signed = type->least < 0;
    for (type->bits = 8; type->bits < 32; type->bits *= 2) {
        const int64_t end = INT64_C(1) << (type->bits - type->is_signed);
        if (type->least >= -end && type->greatest < end) {
            break;
        }
    }
}

void list_enumerators(const Site *site, TypeDraft *draft, const Item *item)
{
    Arena *arena = site->builder->arena;
    Type *type = &draft->type;
    const size_t count = item->names.count;
    type->kind = TYPE_ENUM;
    type->members = item->names;
    type->has_values = item->values.count > 0;
    type->values = draft->values = NEW_ARRAY(arena, int64_t, count);
    draft->members_used = NEW_ARRAY(arena, bool, count);
    draft->valued = type->has_values ? 0 : count;
    for (size_t i = 0; i < count; i++) {
        draft->values[i] = (int64_t)i;
    }
    fit_storage(type);
    if (!check_count(site, type->span, count, "members in one enum")) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Name *member = &type->members.items[i];
        const Name *earlier = map_get(&draft->members, member->text);
        if (earlier != NULL) {
            refuse(site, member->span, "'%s' already has a member '%s'", type->name, member->text);
            report_note(site->builder->diagnostics, earlier->span, "the first one is here");
        } else {
            map_put(&draft->members, arena, member->text, member);
        }
    }
}

/* False after an error. */
static bool check_value(const Site *site, const ExprNode *node, Name member, int64_t *value)
{
    if (node != NULL) {
        Slot integer = slot_of_type(calculation_type(TYPE_INTEGER));
        integer.name = member.text;
        const Expr *given = require_constant(
            site, convert(site, check_expression(site, node), &integer), "a member's value", NULL);
        if (has_failed(given)) {
            return false;
        }
        *value = given->value.integer;
    }
    if (*value < INT32_MIN || *value > INT32_MAX) {
        refuse(site, node != NULL ? node->span : member.span,
               "%" PRId64 " does not fit in an enum, which holds what an 'i32' does", *value);
        return false;
    }
    return true;
}

void define_enum(const Site *site, const Symbol *symbol)
{
    Builder *builder = site->builder;
    TypeDraft *draft = symbol->type;
    const NameList *members = &draft->type.members;
    const ExprNodeList *nodes = &symbol->item->values;
    /* All uses of a submachine share its types, so later ones must agree with the first. */
    const bool is_repeat = draft->valued == members->count;
    Map taken = {0};
    int64_t value = 0;
    for (size_t i = 0; i < nodes->count && !builder->budget->exhausted; i++, value++) {
        Name *member = &members->items[i];
        if (!check_value(site, nodes->items[i], *member, &value)) {
            break;
        }
        const char *key = arena_printf(&builder->scratch, "%" PRId64, value);
        const Name *earlier = map_get(&taken, key);
        map_put(&taken, &builder->scratch, key, member);
        if (earlier != NULL) {
            refuse(site, member->span, "'%s' has the value %s, and so has '%s'", member->text, key,
                   earlier->text);
            report_note(builder->diagnostics, earlier->span, "an enum's values must all differ");
        } else if (is_repeat && draft->values[i] != value) {
            refuse(site, member->span, "'%s' has another value in an earlier use", member->text);
            advise(site, "all uses share the enum, so its values cannot depend on the use");
            break;
        } else if (!is_repeat) {
            draft->values[i] = value;
            draft->valued = i + 1;
        }
    }
    draft->valued = members->count;
    fit_storage(&draft->type);
}

const Expr *use_enumerator(const Site *site, const Symbol *type, const Name *member, Span span)
{
    TypeDraft *draft = type->type;
    const size_t index = (size_t)(member - draft->type.members.items);
    draft->members_used[index] = true;
    if (index >= draft->valued) {
        refuse(site, span, "'%s' is defined in terms of itself", type->name.text);
        advise(site, "a member's value may use only the members before it");
        return failed_expr();
    }
    /* Until all its values are known the type has no size, and an earlier member is an integer. */
    const bool is_complete = draft->valued == draft->type.members.count;
    return make_constant(site->builder->arena,
                         is_complete ? &draft->type : calculation_type(TYPE_INTEGER),
                         (Value){.integer = draft->values[index]}, span);
}

const char *enum_member_name(const Type *type, Value value)
{
    if (!type->has_values) {
        const bool is_member = value.integer >= 0 && value.integer <= type->greatest;
        return is_member ? type->members.items[value.integer].text : NULL;
    }
    for (size_t i = 0; i < type->members.count; i++) {
        if (type->values[i] == value.integer) {
            return type->members.items[i].text;
        }
    }
    return NULL;
}
