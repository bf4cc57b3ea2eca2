#include "import/common/stand_ins.h"

#include <string.h>

#define BLANKS " \t\r\n"

/* Hints come from the document, where a name may be any length. */
enum { HINT_LENGTH_LIMIT = 40 };

const char *stand_in_hint(Arena *arena, const char *code, const char *owner, const char *noun)
{
    code = code ? code + strspn(code, BLANKS) : "";
    size_t length = name_word_length(code);
    const char *rest = code + length;
    if (length && !strncmp(rest, "()", 2) && !rest[2 + strspn(rest + 2, ";" BLANKS)]) {
        return arena_copy_text(arena, code, length);
    }
    return arena_printf(arena, "%.*s %.*s", HINT_LENGTH_LIMIT, owner ? owner : "",
                        HINT_LENGTH_LIMIT, noun);
}

const char *stand_in_declare(StandIns *stand_ins, const char *type, const char *hint,
                             const char *text, Span span)
{
    TreeBuilder *builder = stand_ins->builder;
    const char *name = name_claim(builder->arena, &stand_ins->names, hint);
    Item *item = build_item(builder, type ? ITEM_QUERY : ITEM_ACTION, name, span);
    item->result = (Name){type, span};
    /* The declaration is printed at the top of the machine, however deep its first use is. */
    size_t depth = builder->depth;
    builder->depth = 1;
    item->doc = build_comment(builder, text);
    builder->depth = depth;
    PUSH(builder->arena, stand_ins->items, item);
    return name;
}

const char *stand_in_declare_once(StandIns *stand_ins, const char *type, const char *hint,
                                  const char *text, Span span)
{
    Arena *arena = stand_ins->builder->arena;
    const char *key = arena_printf(arena, "%s:%s", type ? type : "", text);
    const char **name = (const char **)map_get(&stand_ins->by_text, key);
    if (!name) {
        name = NEW(arena, const char *);
        *name = stand_in_declare(stand_ins, type, hint, text, span);
        map_put(&stand_ins->by_text, arena, key, (void *)name);
    }
    return *name;
}
