/* StateSmith's settings are TOML inside the diagram. Only strings matter here, so this reads
 * tables, keys and the four kinds of string, and passes over any other value. */
#include "import/statesmith/statesmith.h"

#include "import/common/names.h"

/* The settings that hold C, in the order of their places in the header and then in the source. */
static const char *const header_settings[] = {
    "filetop",
    "hfiletop",
    "hfiletoppostincludeguard",
    "hfileincludes",
    "hfilebottompreincludeguard",
    "hfilebottom",
};
static const char *const source_settings[] = {"cfiletop", "cfileincludes"};

const DiagramText *statesmith_setting(const DiagramTranslation *translation, const char *name)
{
    return map_get(&translation->statesmith->settings, name);
}

static void set(DiagramTranslation *translation, const char *name, const char *text, Span span)
{
    Arena *arena = translation->arena;
    name = phrase_lower(arena, name);
    const DiagramText *earlier = statesmith_setting(translation, name);
    DiagramText *value = NEW(arena, DiagramText);
    const bool adds = earlier && builder_spend(translation->builder, strlen(earlier->text), span);
    *value = (DiagramText){adds ? arena_printf(arena, "%s\n%s", earlier->text, text) : text, span};
    map_put(&translation->statesmith->settings, arena, name, value);
}

/* Returns the end of the string, or NULL if it has none. */
static const char *read_string(const char *at, Buffer *value)
{
    const char quote = *at;
    const size_t width = at[1] == quote && at[2] == quote ? 3 : 1;
    const char *opening = at;
    for (at += width; strncmp(at, opening, width) != 0; at++) {
        if (!*at || (*at == '\n' && width == 1)) {
            return NULL;
        }
        if (quote != '"' || *at != '\\' || !at[1]) {
            buffer_add_char(value, *at);
        } else if (*++at == '\n') {
            at = phrase_skip_blanks(at) - 1;
        } else {
            buffer_add_char(value, (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at));
        }
    }
    return at + width;
}

/* Settings for other languages have the same last names as those for C. */
static void set_key(DiagramTranslation *translation, const char *table, const char *key,
                    const char *value, Span span)
{
    Arena *arena = translation->arena;
    const char *path = arena_printf(arena, "%.64s%s%s", table, *table ? "." : "", key);
    const char *dot = strrchr(path, '.');
    if (dot && phrase_is(phrase_between(arena, path, dot),
                         "RenderConfig|RenderConfig.C|SmRunnerSettings")) {
        set(translation, phrase_trim(arena, dot + 1), value, span);
    }
}

static void read_toml(DiagramTranslation *translation, DiagramText toml)
{
    Arena *arena = translation->arena;
    const char *table = "";
    for (const char *at = phrase_skip_blanks(toml.text); *at; at = phrase_skip_blanks(at)) {
        const char *sign = at + strcspn(at, *at == '[' ? "]\n" : "=#\n");
        const char *value = *sign == '=' ? sign + 1 + strspn(sign + 1, " \t") : sign;
        if (*at == '[') {
            table = phrase_between(arena, at + 1, sign);
        } else if (*sign == '=' && (*value == '"' || *value == '\'')) {
            const char *key = phrase_between(arena, at, sign);
            Buffer text = {0};
            at = read_string(value, &text);
            const char *string = buffer_finish(&text, arena);
            if (!at) {
                report_error(translation->diagnostics, toml.span,
                             "the setting '%s' has a string that does not end", key);
                return;
            }
            set_key(translation, table, key, string, toml.span);
        }
        at += strcspn(at, "\n");
    }
}

static bool has_code(DiagramTranslation *translation, const char *name)
{
    const DiagramText *setting = statesmith_setting(translation, name);
    PhraseList comments = {0};
    return setting &&
           *phrase_skip_blanks(phrase_strip_comments(translation->arena, setting->text, &comments));
}

static bool any_has_code(DiagramTranslation *translation, const char *const *names, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= has_code(translation, names[i]);
    }
    return found;
}

/* C can be kept only if it will compile as it stands: the diagram must itself bring in what the
 * code names, and have no template that rewrites it. */
static bool can_keep_c(DiagramTranslation *translation)
{
    static const char *const templates[] = {"defaultvarexptemplate", "defaultfuncexptemplate",
                                            "defaultanyexptemplate"};
    const DiagramText *language = statesmith_setting(translation, "transpilerid");
    const bool declares =
        any_has_code(translation, header_settings + 1, COUNT_OF(header_settings) - 1) ||
        any_has_code(translation, source_settings, COUNT_OF(source_settings)) ||
        (language && has_code(translation, "filetop"));
    return declares && (!language || phrase_is(language->text, "C99|Default")) &&
           !any_has_code(translation, templates, COUNT_OF(templates));
}

void statesmith_read_settings(DiagramTranslation *translation, const ImportOptions *options)
{
    const Diagram *diagram = translation->diagram;
    for (size_t i = 0; i < diagram->settings.count; i++) {
        const DiagramSetting *setting = &diagram->settings.items[i];
        if (phrase_is(setting->name, "toml")) {
            read_toml(translation, setting->value);
        } else {
            set(translation, setting->name, setting->value.text, setting->value.span);
        }
    }
    translation->keeps_c = !options->leaves_out_c && can_keep_c(translation);
    if (has_code(translation, "cfilebottom")) {
        report_loss(translation->diagnostics, "setting",
                    statesmith_setting(translation, "cfilebottom")->span,
                    "CFileBottom is left out; put that code in a C file of your own");
    }
}

static void add_code(DiagramTranslation *translation, ItemKind kind, const char *const *names,
                     size_t count, Tree *tree)
{
    Buffer code = {0};
    Span span = {0};
    for (size_t i = 0; i < count; i++) {
        const DiagramText *setting = statesmith_setting(translation, names[i]);
        if (!has_code(translation, names[i])) {
            continue;
        }
        span = setting->span;
        if (strstr(setting->text, "%}")) {
            report_loss(translation->diagnostics, "setting", span,
                        "this C holds '%%}', which would end a code block, so it is left out");
        } else {
            const char *lines = arena_printf(translation->arena, "\n%s", setting->text);
            buffer_printf(&code, "\n%s", build_comment(translation->builder, lines));
        }
    }
    if (code.length > 0) {
        buffer_add_char(&code, '\n');
        Item *item = build_item(translation->builder, kind, NULL, span);
        item->code = (Code){buffer_finish(&code, translation->arena), span};
        PUSH(translation->arena, tree->items, item);
    }
}

void statesmith_add_c(DiagramTranslation *translation, Tree *tree)
{
    if (translation->keeps_c) {
        add_code(translation, ITEM_HEADER_CODE, header_settings, COUNT_OF(header_settings), tree);
        add_code(translation, ITEM_CODE, source_settings, COUNT_OF(source_settings), tree);
    }
}
