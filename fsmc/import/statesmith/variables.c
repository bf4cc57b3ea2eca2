/* The machine's data, from the declarations in the settings. An integer wraps, as it does in C. */
#include "import/statesmith/statesmith.h"

#include "import/common/names.h"

typedef struct CDeclarator {
    const char *type; /* as C has it; empty in a language that gives none */
    const char *name;
    const char *value;  /* or NULL */
    unsigned long bits; /* of a bit-field, or 0 */
    bool is_bare;
    const char *doc;
    Span span;
} CDeclarator;

typedef struct CScalarType {
    const char *spellings;
    const char *name;
    CKind kind;
    unsigned bits;
} CScalarType;

static const CScalarType scalar_types[] = {
    {"bool|_Bool|boolean", "bool", C_BOOL, 1},
    {"uint8_t|unsigned char|byte", "u8", C_INT, 8},
    {"int8_t|signed char|sbyte", "i8", C_INT, 8},
    {"uint16_t|unsigned short|unsigned short int|ushort", "u16", C_INT, 16},
    {"int16_t|short|short int|signed short", "i16", C_INT, 16},
    {"uint32_t|unsigned|unsigned int|uint", "u32", C_UNSIGNED, 32},
    {"int32_t|int|signed|signed int", "i32", C_INT, 32},
    {"float", "f32", C_OTHER, 32},
};

static const CScalarType *scalar_type(DiagramTranslation *translation,
                                      const CDeclarator *declarator)
{
    const char *type = declarator->type;
    if (!*type && declarator->value) {
        const bool is_integer =
            translate_c_integer(translation, declarator->value, declarator->span);
        type = phrase_is(declarator->value, "true|false") ? "bool" : is_integer ? "int" : "";
    }
    for (size_t i = 0; *type && i < COUNT_OF(scalar_types); i++) {
        if (phrase_is(type, scalar_types[i].spellings)) {
            return &scalar_types[i];
        }
    }
    return NULL;
}

static void shape_scalar(DiagramTranslation *translation, const CDeclarator *declarator,
                         const CScalarType *type, DiagramVariable *variable)
{
    const Span span = declarator->span;
    SlotNode *slot = &variable->item->slots.items[0];
    slot->type = (Name){type->name, span};
    variable->kind = type->kind;
    if (declarator->bits && declarator->bits < type->bits && type->kind > C_BOOL) {
        const int64_t values = INT64_C(1) << declarator->bits;
        const int64_t low = *type->name == 'i' ? -values / 2 : 0;
        slot->low = build_integer(translation->builder, low, span);
        slot->high = build_integer(translation->builder, low + values - 1, span);
        variable->kind = C_INT;
    }
    if (!declarator->value) {
        return;
    }
    const char *value = phrase_lower(translation->arena, declarator->value);
    const bool is_literal =
        !value[strspn(value, "-0123456789abcdefx")] || phrase_is(value, "true|false");
    if (is_literal && type->kind == C_BOOL) {
        variable->item->value = translate_c_condition(translation, value, span);
    } else if (is_literal) {
        variable->item->value = translate_c_integer(translation, value, span);
    }
    if (!variable->item->value) {
        report_loss(translation->diagnostics, "variable", span,
                    "the first value of '%s' is not carried over, so it starts at zero",
                    declarator->name);
    }
}

static void declare(DiagramTranslation *translation, const CDeclarator *declarator)
{
    Arena *arena = translation->arena;
    const Span span = declarator->span;
    if (map_get(&translation->variables, declarator->name) ||
        !builder_has_room(translation->builder, span)) {
        return;
    }
    const CScalarType *type = scalar_type(translation, declarator);
    const char *name = name_claim(arena, &translation->value_names, declarator->name);
    DiagramVariable *variable = NEW(arena, DiagramVariable);
    variable->is_bare = declarator->is_bare;
    variable->item = build_item(translation->builder, ITEM_INPUT, name, span);
    variable->item->doc = build_comment(translation->builder, declarator->doc);
    PUSH(arena, variable->item->slots, ((SlotNode){.name = {name, span}, .span = span}));
    if (type) {
        shape_scalar(translation, declarator, type, variable);
    } else if (translation->keeps_c && *declarator->type && !strpbrk(declarator->type, "[({%") &&
               !declarator->bits) {
        const char *alias =
            name_claim(arena, &translation->value_names, arena_printf(arena, "%s_type", name));
        Item *item = build_item(translation->builder, ITEM_TYPE, alias, span);
        item->code = (Code){arena_printf(arena, " %s ", declarator->type), span};
        variable->item->slots.items[0].type = (Name){alias, span};
        PUSH(arena, translation->types, item);
    } else {
        variable->is_lost = true;
        report_loss(translation->diagnostics, "variable", span,
                    "the variable '%s' is left out, as its type cannot be carried over",
                    declarator->name);
    }
    map_put(&translation->variables, arena, declarator->name, variable);
    if (!variable->is_lost) {
        PUSH(arena, translation->data, variable->item);
    }
}

static const char *without_qualifiers(const char *text)
{
    static const char *const words[] = {"volatile", "public", "private", "internal", "let", "var"};
    for (size_t i = 0; i < 2 * COUNT_OF(words); i++) {
        const char *rest = phrase_after_word(text, words[i % COUNT_OF(words)]);
        text = rest && phrase_is_word_character(*rest) ? rest : text;
    }
    return text;
}

/* Reads "TYPE name : BITS = VALUE", or JavaScript's "name: VALUE". `base` is the type that an
 * earlier declarator of the same declaration gave, or NULL. */
static bool read_declarator(Arena *arena, const char *text, const char *base,
                            CDeclarator *declarator)
{
    const char *equals = phrase_find(text, "=");
    declarator->value = equals ? phrase_trim(arena, equals + 1) : NULL;
    text = equals ? phrase_between(arena, text, equals) : text;
    const char *colon = strstr(text, "::") ? NULL : phrase_find(text, ":");
    const char *after_colon = colon ? phrase_trim(arena, colon + 1) : "";
    text = phrase_squeeze(arena,
                          without_qualifiers(colon ? phrase_between(arena, text, colon) : text));

    const char *pointer = strstr(text, "(*");
    const char *end =
        pointer ? pointer + 2 + name_word_length(pointer + 2) : text + strcspn(text, "[");
    const char *start = end;
    while (start > text && phrase_is_word_character(start[-1])) {
        start--;
    }
    declarator->name = phrase_between(arena, start, end);
    const char *type = phrase_is(phrase_between(arena, text, start), "self.|this.")
                           ? ""
                           : phrase_between(arena, text, start);
    declarator->type =
        phrase_trim(arena, arena_printf(arena, "%s %s%s", base ? base : "", type, end));
    declarator->bits = *declarator->type ? strtoul(after_colon, NULL, 10) : 0;
    if (!*declarator->type && colon && !equals) {
        declarator->value = after_colon;
    }
    return phrase_is_name(declarator->name);
}

static void read_declarations(DiagramTranslation *translation, const char *code,
                              CDeclarator declarator)
{
    Arena *arena = translation->arena;
    const PhraseList declarations = phrase_split(arena, code, ";");
    for (size_t i = 0; i < declarations.count; i++) {
        const PhraseList parts = phrase_split(arena, declarations.items[i], ",");
        const char *base = NULL;
        for (size_t j = 0; j < parts.count && !translation->diagnostics->errors; j++) {
            if (read_declarator(arena, parts.items[j], base, &declarator)) {
                declare(translation, &declarator);
                const char *type = declarator.type;
                base = base ? base : arena_printf(arena, "%.*s", (int)strcspn(type, "*[{"), type);
                declarator.doc = NULL;
                builder_spend(translation->builder, strlen(base), declarator.span);
            } else if (*parts.items[j]) {
                report_loss(translation->diagnostics, "variable", declarator.span,
                            "this declaration is left out: %s",
                            phrase_squeeze(arena, parts.items[j]));
            }
        }
    }
}

/* The comments above a declaration, and beside it, are its own. */
static void read_section(DiagramTranslation *translation, const char *name, bool is_bare)
{
    Arena *arena = translation->arena;
    const DiagramText *section = statesmith_setting(translation, name);
    const PhraseList lines = section ? phrase_lines(arena, section->text) : (PhraseList){0};
    PhraseList comments = {0};
    Buffer part = {0};
    bool is_in_comment = false;
    int depth = 0;
    for (size_t i = 0; i < lines.count && !translation->diagnostics->errors; i++) {
        const char *line = lines.items[i];
        const char *whole =
            is_in_comment ? arena_printf(arena, "/*%s", line + (*line == '*' && line[1] != '/'))
                          : line;
        const char *opening = strstr(whole, "/*");
        const char *remark = strstr(whole, "//");
        is_in_comment = opening && !(remark && remark < opening) && !strstr(opening + 2, "*/");
        const char *code = phrase_strip_comments(arena, whole, &comments);
        buffer_printf(&part, "%s\n", code);
        depth += phrase_open_brackets(code);
        if (*phrase_skip_blanks(code) && (depth <= 0 || i + 1 == lines.count)) {
            read_declarations(translation, buffer_finish(&part, arena),
                              (CDeclarator){.is_bare = is_bare,
                                            .doc = phrase_join(arena, comments, "\n"),
                                            .span = section->span});
            comments = (PhraseList){0};
            depth = 0;
        }
    }
    buffer_free(&part);
}

void statesmith_declare_variables(DiagramTranslation *translation)
{
    read_section(translation, "autoexpandedvars", true);
    read_section(translation, "variabledeclarations", false);
}

/* Calls `visit` with each name in the code that is no member and no function, and what follows it.
 */
static void visit_names(DiagramTranslation *translation, const char *code, Map *map, Edge *edge,
                        void (*visit)(DiagramTranslation *, const char *, const char *, Map *,
                                      Edge *))
{
    for (const char *at = code; at && *at;) {
        const size_t length = name_word_length(at);
        const char *rest = length ? phrase_skip_blanks(at + length) : at;
        if (length && (at == code || (at[-1] != '.' && at[-1] != '>')) && *rest != '(' &&
            *rest != '.' && *rest != '[' && !phrase_after(rest, "->")) {
            visit(translation, phrase_between(translation->arena, at, at + length), rest, map,
                  edge);
        }
        at = length ? at + length : *at == '"' ? phrase_step(at) : at + 1;
    }
}

static void note_test(DiagramTranslation *translation, const char *name, const char *rest,
                      Map *tested, Edge *edge)
{
    (void)rest;
    map_put(tested, translation->arena, name, edge);
}

static void infer_from_assignment(DiagramTranslation *translation, const char *name,
                                  const char *rest, Map *tested, Edge *edge)
{
    const char *value = rest[0] == '=' && rest[1] != '=' ? phrase_skip_blanks(rest + 1) : "";
    const size_t digits = strspn(value, "0123456789");
    const bool is_bool = phrase_after_word(value, "true") || phrase_after_word(value, "false");
    const bool is_integer = phrase_after(rest, "++") || phrase_after(rest, "--") ||
                            (digits && strchr("; \n}", value[digits]));
    if ((is_bool || is_integer) && phrase_is_name(name) && map_get(tested, name) &&
        !map_get(&translation->variables, name)) {
        report_loss(translation->diagnostics, "variable", edge->span,
                    "the diagram does not declare '%s', so it becomes a var of type %s", name,
                    is_bool ? "bool" : "i32");
        declare(translation, &(CDeclarator){.type = is_bool ? "bool" : "int",
                                            .name = name,
                                            .is_bare = true,
                                            .span = edge->span});
    }
}

void statesmith_infer_variables(DiagramTranslation *translation)
{
    const EdgeList edges = translation->diagram->edges;
    Map tested = {0};
    for (size_t i = 0; i < edges.count; i++) {
        const char *action = edges.items[i]->label.action;
        visit_names(translation, edges.items[i]->label.guard, &tested, edges.items[i], note_test);
        for (const char *at = action; at && (at = strstr(at, "if ("));) {
            const char *end = phrase_step(at + 3);
            visit_names(translation, phrase_between(translation->arena, at, end), &tested,
                        edges.items[i], note_test);
            at = end;
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        visit_names(translation, edges.items[i]->label.action, &tested, edges.items[i],
                    infer_from_assignment);
    }
}
