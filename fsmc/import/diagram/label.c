#include "import/diagram/label.h"

#include "base/buffer.h"
#include "import/common/names.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

/* A longer text before a slash in a state is a sentence, and not a trigger. */
enum { TRIGGER_WORD_LIMIT = 6 };

Label label_new(void)
{
    return (Label){.order = DBL_MAX};
}

const char *label_join_guards(Arena *arena, const char *first, const char *second)
{
    if (!first || !second) {
        return first ? first : second;
    }
    return arena_printf(arena, "(%s) && (%s)", first, second);
}

const char *label_join_actions(Arena *arena, const char *first, const char *second)
{
    if (!first || !second) {
        return first ? first : second;
    }
    return arena_printf(arena, "%s%s\n%s", first, phrase_ends_with(first, ";") ? "" : ";", second);
}

/* The length of a plain decimal number, which strtod alone would not insist on. */
static size_t number_length(const char *text)
{
    const size_t whole = strspn(text, "0123456789");
    const size_t fraction =
        whole && text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
    return whole + (fraction ? fraction + 1 : 0);
}

const char *label_read_order(const char *text, double *order)
{
    const char *end = text + number_length(text);
    if (end == text || (*end != '.' && *end != ':') || isdigit((unsigned char)end[1])) {
        return text;
    }
    *order = strtod(text, NULL);
    return phrase_skip_blanks(end + 1);
}

int64_t label_duration(const char *text)
{
    static const struct {
        const char *names;
        double microseconds;
    } units[] = {
        {"us|µs|μs|usec|microsecond|microseconds", 1},
        {"ms|msec|msecs|millis|millisecond|milliseconds", 1e3},
        {"s|sec|secs|second|seconds", 1e6},
        {"m|min|mins|minute|minutes", 60e6},
        {"h|hr|hrs|hour|hours", 3600e6},
        {"d|day|days", 86400e6},
    };
    const size_t length = number_length(text);
    for (size_t i = 0; length && i < COUNT_OF(units); i++) {
        if (phrase_is(phrase_skip_blanks(text + length), units[i].names)) {
            const double microseconds = round(strtod(text, NULL) * units[i].microseconds);
            /* A time is 32 bits of the clock's unit. */
            const double limit = (fmod(microseconds, 1e3) == 0 ? 1e3 : 1) * (UINT32_MAX - 1.0);
            return microseconds <= limit ? (int64_t)microseconds : 0;
        }
    }
    return 0;
}

/* The slash before the action, or NULL. Other slashes, as in "w/o", are part of the words. */
static const char *find_action(const char *text)
{
    bool is_one_word = true;
    for (const char *at = text; *at; at = phrase_step(at)) {
        if (*at == '/') {
            const bool follows_blank = at == text || phrase_is_blank(at[-1]);
            const bool precedes_blank = !at[1] || phrase_is_blank(at[1]);
            const char *after_word = at + 1 + name_word_length(at + 1);
            const bool precedes_call = (after_word > at + 1 && *after_word == '(') || at[1] == '{';
            const bool follows_group = at > text && strchr("])\n", at[-1]);
            if (at == text || follows_group || (follows_blank && precedes_blank) ||
                (is_one_word && (precedes_blank || precedes_call || follows_blank))) {
                return at;
            }
            is_one_word = false;
        }
        is_one_word &= !phrase_is_blank(at[0]) || strchr(PHRASE_BLANKS "[/(", at[1]);
    }
    return NULL;
}

static const char *or_null(const char *text)
{
    return text && *text ? text : NULL;
}

static const char *without_parentheses(Arena *arena, const char *text)
{
    const char *inside = phrase_inside(arena, text, '(');
    return inside ? inside : text;
}

static void set_action(Arena *arena, Label *label, const char *text)
{
    text = phrase_trim(arena, text);
    const char *inside = phrase_inside(arena, text, '{');
    label->action = phrase_is(text, "(nothing)|-") ? NULL : or_null(inside ? inside : text);
}

static void set_guard(Label *label, const char *text)
{
    text = label_read_order(text, &label->order);
    const char *rest = phrase_after_word(text, "else");
    rest = rest ? phrase_after_word(rest, "if") : NULL;
    label->is_else = phrase_is(text, "else|otherwise");
    label->guard = label->is_else ? NULL : or_null(rest ? rest : text);
}

/* Takes the order, the guard and the action, and returns what is left: the trigger's words. */
static const char *take_apart(Arena *arena, const char *text, Label *label)
{
    text = label_read_order(text, &label->order);
    const char *slash = find_action(text);
    const char *head = phrase_squeeze(arena, slash ? phrase_between(arena, text, slash) : text);
    if (slash) {
        set_action(arena, label, slash + 1);
    }
    const char *bracket = phrase_find(head, "[");
    const char *guard = bracket ? phrase_inside(arena, bracket, '[') : NULL;
    if (guard) {
        set_guard(label, guard);
        return phrase_between(arena, head, bracket);
    }
    guard = label->action ? phrase_inside(arena, label->action, '[') : NULL;
    if (guard) {
        label->action = NULL;
        set_guard(label, phrase_squeeze(arena, guard));
    }
    return head;
}

/* Whether the text compares or negates something. An arrow made of signs does not count. */
static bool has_operator(const char *text)
{
    for (const char *at = text; *at; at = phrase_step(at)) {
        const bool is_arrow = (at[0] == '-' || at[0] == '=') && at[1] == '>';
        const bool negates = at[0] == '!' && (at == text || at[1] == '=');
        const bool is_doubled = strchr("=&|", at[0]) && at[1] == at[0];
        const bool compares = at > text && at[1] && (at[0] == '<' || at[0] == '>') &&
                              !strchr("<>", at[1]) && !strchr("<>", at[-1]);
        if (negates || is_doubled || compares || phrase_after(at, "≤") || phrase_after(at, "≥") ||
            phrase_after(at, "≠")) {
            return true;
        }
        at += is_arrow;
    }
    return false;
}

/* Brackets hold a condition such as "ready()", but people also put events in them. */
static bool is_condition(Arena *arena, const char *text)
{
    static const char *const verbs[] = {"is", "has", "can"};
    for (size_t i = 0; phrase_is_name(text) && i < COUNT_OF(verbs); i++) {
        const char *rest = phrase_after(text, verbs[i]);
        if (rest && (*rest == '_' || (isupper((unsigned char)*rest) && islower(text[1])))) {
            return true;
        }
    }
    const char *last = strrchr(text, '.');
    return has_operator(without_parentheses(arena, text)) || strchr(text, '=') ||
           phrase_call_arguments(last && !strchr(text, ' ') ? last + 1 : text);
}

static bool read_timer(Arena *arena, const char *head, bool is_own, Label *label)
{
    const char *after = phrase_after_word(head, "after");
    const char *every = phrase_after_word(head, "every");
    const char *timeout = phrase_after_word(head, "timeout");
    const char *time = after ? after : every ? every : timeout;
    if (!time || !*time) {
        return false;
    }
    const char *bare = without_parentheses(arena, time);
    const bool is_computed = is_own ? !timeout : bare != time && !timeout && time[-1] != ' ';
    if (!label_duration(bare) && !is_computed) {
        return false;
    }
    label->kind = every ? LABEL_EVERY : LABEL_AFTER;
    label->time = bare;
    return true;
}

static void add_condition(Arena *arena, Label *label, const char *condition)
{
    label->kind = LABEL_WHEN;
    label->guard = label_join_guards(arena, condition, label->guard);
}

static bool read_condition(Arena *arena, const char *head, bool is_own, Label *label)
{
    const char *rest = phrase_after_word(head, "when");
    rest = rest ? rest : phrase_after_word(head, "if");
    if (!rest || !*rest) {
        if (has_operator(head)) {
            add_condition(arena, label, head);
        }
        return label->kind == LABEL_WHEN;
    }
    const char *wait = phrase_find(rest, " for ");
    const char *time = wait ? wait + strlen(" for ") : NULL;
    const bool waits = wait && (is_own || label_duration(time));
    const char *condition = waits ? phrase_between(arena, rest, wait) : rest;
    if (!is_own && *rest != '(' && !phrase_is_name(condition) && !is_condition(arena, condition)) {
        return false;
    }
    label->time = waits ? time : NULL;
    add_condition(arena, label, without_parentheses(arena, condition));
    return true;
}

static bool are_names(PhraseList parts, bool may_be_calls)
{
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        if (!phrase_is_name(part) && !(may_be_calls && phrase_call_arguments(part))) {
            return false;
        }
    }
    return true;
}

static void read_events(Arena *arena, const char *head, bool is_own, Label *label)
{
    label->kind = LABEL_EVENTS;
    const char *arguments = is_own ? strchr(head, '(') : NULL;
    const char *parameters = arguments ? phrase_inside(arena, arguments, '(') : NULL;
    if (parameters && are_names(phrase_split(arena, parameters, ","), false)) {
        head = phrase_between(arena, head, arguments);
    }
    const char *list = without_parentheses(arena, head);
    PhraseList parts = phrase_split(arena, list, phrase_find(list, ",") ? "," : "|");
    if (parts.count > 1 && (is_own || are_names(parts, true))) {
        label->events = parts;
    } else {
        PUSH(arena, label->events, head);
    }
}

/* The triggers that only `fsmc draw` writes. An arrow never becomes `always`, which can run away.
 */
static bool read_own_trigger(const char *head, Label *label)
{
    const char *final = phrase_after_word(head, "done");
    if (strcmp(head, "always") == 0) {
        label->kind = LABEL_WHEN;
    } else if (strcmp(head, "*") == 0) {
        label->kind = LABEL_ANY_EVENT;
    } else if (final && *final != ',' && *final != '(') {
        label->kind = LABEL_DONE;
        label->time = or_null(final);
    }
    return label->kind != LABEL_NONE;
}

Label label_read_arrow(Arena *arena, const char *text, bool is_own)
{
    Label label = label_new();
    if (is_own && phrase_ends_with(text, "(reenter)")) {
        label.reenters = true;
        text = phrase_between(arena, text, text + strlen(text) - strlen("(reenter)"));
    }
    const char *head = take_apart(arena, text, &label);
    if (!*head && label.guard) {
        head = label.guard;
        label.guard = NULL;
        if (!read_timer(arena, head, false, &label) &&
            !read_condition(arena, head, false, &label)) {
            if (is_condition(arena, head)) {
                add_condition(arena, &label, head);
            } else {
                read_events(arena, head, false, &label);
            }
        }
    } else if (phrase_is(head, "else")) {
        label.is_else = true;
    } else if (*head && !(is_own && read_own_trigger(head, &label)) &&
               !read_timer(arena, head, is_own, &label) &&
               !read_condition(arena, head, is_own, &label)) {
        read_events(arena, head, is_own, &label);
    }
    return label;
}

Label label_read_branch(Arena *arena, const char *text)
{
    Label label = label_new();
    const char *head = take_apart(arena, text, &label);
    const char *rest = phrase_after_word(head, "if");
    head = rest && *rest ? without_parentheses(arena, rest) : head;
    if (*head && label.guard) {
        label.guard = label_join_guards(arena, head, label.guard);
    } else if (*head && !label.is_else) {
        set_guard(&label, phrase_is(head, "default") ? "else" : head);
    }
    return label;
}

/* For "entry / ...", "Entry: ..." and their kin, the kind and what follows the word. */
static LabelKind read_activity(const char *text, const char **rest)
{
    static const struct {
        const char *word;
        LabelKind kind;
    } words[] = {
        {"entry", LABEL_ENTRY}, {"enter", LABEL_ENTRY},   {"exit", LABEL_EXIT},
        {"do", LABEL_DURING},   {"during", LABEL_DURING},
    };
    const char *after_on = phrase_after(text, "on");
    text = after_on ? after_on + (*after_on == '_' || *after_on == '-') : text;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *rest = phrase_after_word(text, words[i].word);
        if (*rest) {
            return words[i].kind;
        }
    }
    return LABEL_NONE;
}

/* Whether what precedes the line's slash could be a trigger, and not a sentence or a division. */
static bool begins_transition(const char *line)
{
    const char *slash = find_action(line);
    size_t words = 1;
    for (const char *at = line; slash && at < slash; at = phrase_step(at)) {
        const bool assigns =
            at[0] == '=' && at[1] != '=' && (at == line || !strchr("=<>!", at[-1]));
        if (assigns || *at == ';' || (at == line && strchr("-*•", *at) && at + 2 < slash)) {
            return false;
        }
        words += *at == ' ' && !strchr("[/&|<>=", at[1]) && at > line && !strchr("&|<>=,", at[-1]);
    }
    return slash && slash > line && words <= TRIGGER_WORD_LIMIT;
}

bool label_read_behaviour(Arena *arena, const char *text, bool is_own, Label *label)
{
    const char *rest = NULL;
    const LabelKind activity = read_activity(text, &rest);
    *label = label_new();
    if (activity != LABEL_NONE && (*rest == ':' || *rest == '/')) {
        set_action(arena, label, rest + 1);
        label->kind = activity;
        return true;
    }
    if (activity != LABEL_NONE) {
        label->kind = activity;
        return *rest == '[' && !*take_apart(arena, rest, label) && label->action;
    }
    rest = is_own ? phrase_after_word(text, "defer") : NULL;
    if (rest && !find_action(text)) {
        read_events(arena, phrase_squeeze(arena, rest), true, label);
        label->kind = LABEL_DEFER;
        return true;
    }
    if (is_own ? !find_action(text) : !begins_transition(text)) {
        return false;
    }
    *label = label_read_arrow(arena, text, is_own);
    if (label->kind == LABEL_EVENTS && !label->guard && label->action &&
        phrase_is(label->action, "defer|defer;")) {
        label->kind = LABEL_DEFER;
    }
    return label->kind != LABEL_NONE;
}

static bool begins_behaviour(const char *line, const char *next)
{
    const char *rest = NULL;
    return (read_activity(line, &rest) != LABEL_NONE && *rest && strchr(":/", *rest)) ||
           phrase_after(line, "defer ") || begins_transition(line) ||
           (!strpbrk(line, ";{}") && (*next == '/' || *next == '['));
}

/* `part` is what has been gathered of a behaviour, which was wrapped over several lines. */
static bool continues(const Buffer *part, bool has_action, const char *line, const char *next)
{
    const char last = part->bytes[part->length - 1];
    if (!has_action) {
        return *line == '/' || phrase_after(line, "&&") || phrase_after(line, "||") ||
               (last == ',' && !strchr(line, '.')) ||
               ((*line == '[' || phrase_after(line, "for ")) && strchr("/[&|", *next) && *next) ||
               (*line == '[' && find_action(line));
    }
    return !begins_behaviour(line, next) &&
           (strchr(";}/:=+-*?,", last) || strchr("+*?:&|", *line) || phrase_call_arguments(line));
}

PhraseList label_split_behaviours(Arena *arena, const char *text)
{
    const PhraseList lines = phrase_lines(arena, text);
    PhraseList parts = {0};
    Buffer part = {0};
    int depth = 0;
    bool has_action = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *next = i + 1 < lines.count ? lines.items[i + 1] : "";
        if (part.length && depth <= 0 && !continues(&part, has_action, line, next)) {
            PUSH(arena, parts, buffer_finish(&part, arena));
            depth = 0;
            has_action = false;
        }
        buffer_printf(&part, "%s%s", part.length ? "\n" : "", line);
        depth += phrase_open_brackets(line);
        has_action |= find_action(line) || begins_behaviour(line, "");
    }
    if (part.length) {
        PUSH(arena, parts, buffer_finish(&part, arena));
    }
    return parts;
}
