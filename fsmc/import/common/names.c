/* Names for imported things. Two names collide when they would give one C symbol. */
#include "import/common/names.h"

#include "base/buffer.h"
#include "base/c_names.h"
#include "syntax/token.h"

#include <string.h>

size_t name_word_length(const char *text)
{
    return strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
}

static bool is_among(const char *name, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_reserved(NameKind kind, const char *name)
{
    /* A stand-in of such a name would hide the built-in from translated expressions. */
    static const char *const builtins[] = {"min", "max", "abs", "round", "active"};
    return word_is_reserved(name) ||
           (kind == NAME_FUNCTION && is_among(name, builtins, COUNT_OF(builtins))) ||
           (kind == NAME_VAR && c_name_taken_for_field(name)) ||
           (kind == NAME_MACHINE && c_name_taken_for_machine(name));
}

static const char *symbol_of(Arena *arena, NameKind kind, const char *name)
{
    return kind == NAME_STATE || kind == NAME_EVENT ? c_name_upper(arena, name) : name;
}

static const char *sanitised(Arena *arena, NameKind kind, const char *text)
{
    static const char *const nouns[] = {
        [NAME_MACHINE] = "machine", [NAME_STATE] = "state",       [NAME_EVENT] = "event",
        [NAME_VAR] = "value",       [NAME_FUNCTION] = "function",
    };
    Buffer words = {0};
    while (*text) {
        size_t length = name_word_length(text);
        if (length && words.length) {
            buffer_add_char(&words, '_');
        }
        buffer_add_bytes(&words, text, length);
        text += length ? length : 1;
    }
    const char *name = buffer_finish(&words, arena);
    /* C reserves some names for their first letters, which no suffix mends. */
    const char *longer = arena_printf(arena, "%s_", name);
    if (!*name) {
        return nouns[kind];
    }
    if (is_reserved(kind, longer)) {
        return arena_printf(arena, "%s_%s", nouns[kind], name + strspn(name, "_"));
    }
    if (*name >= '0' && *name <= '9') {
        return arena_printf(arena, "%s_%s", kind == NAME_MACHINE ? nouns[kind] : "", name);
    }
    return is_reserved(kind, name) ? longer : name;
}

/* Returns NULL on success, or else the counter that numbers the name's later rivals. */
static unsigned *take(Arena *arena, NameScope *names, const char *name)
{
    const char *symbol = symbol_of(arena, names->kind, name);
    unsigned *rivals = map_get(&names->taken, symbol);
    if (!rivals) {
        map_put(&names->taken, arena, symbol, NEW(arena, unsigned));
    }
    return rivals;
}

const char *name_keep(Arena *arena, NameScope *names, const char *original)
{
    bool valid = strcmp(sanitised(arena, names->kind, original), original) == 0;
    return valid && !take(arena, names, original) ? original : NULL;
}

const char *name_claim(Arena *arena, NameScope *names, const char *original)
{
    const char *base = sanitised(arena, names->kind, original);
    unsigned *rivals = take(arena, names, base);
    if (!rivals) {
        return base;
    }
    const char *separator = base[strlen(base) - 1] == '_' ? "" : "_";
    for (;;) {
        const char *name = arena_printf(arena, "%s%s%u", base, separator, ++*rivals + 1);
        if (!take(arena, names, name)) {
            return name;
        }
    }
}
