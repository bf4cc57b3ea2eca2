/* A trigger map has lines such as "ANY_KEY => KEY*, RESET". A name on the left stands for those on
 * the right, which may be wildcards or regular expressions over the diagram's other events. */
#include "import/statesmith/statesmith.h"

#include "import/statesmith/pattern.h"

/* Each pattern is tried on each event. */
enum { RULE_LIMIT = 256 };

typedef struct TriggerRule {
    PhraseList patterns;
    PhraseList events;
    bool is_expanded;
} TriggerRule;

typedef struct TriggerMap {
    DiagramTranslation *translation;
    Span span;
    Map rules;
    size_t patterns;
    PhraseList events; /* those that the diagram names and no rule defines */
} TriggerMap;

static TriggerRule *rule_for(const TriggerMap *map, const char *name)
{
    return map_get(&map->rules, phrase_lower(map->translation->arena, name));
}

static void add_event(TriggerMap *map, PhraseList *events, const char *event)
{
    if (builder_spend(map->translation->builder, strlen(event), map->span)) {
        PUSH(map->translation->arena, *events, event);
    }
}

static void add_matches(TriggerMap *map, const char *pattern, PhraseList *events)
{
    for (size_t i = 0; i < map->events.count; i++) {
        const PatternResult result = pattern_match(pattern, map->events.items[i]);
        if (result == PATTERN_UNSUPPORTED) {
            report_error(map->translation->diagnostics, map->span,
                         "the trigger map's pattern '%s' cannot be tried on '%s'; list the events",
                         pattern, map->events.items[i]);
            return;
        }
        if (result == PATTERN_MATCHES) {
            add_event(map, events, map->events.items[i]);
        }
    }
}

static void add_expansion(TriggerMap *map, const char *name, PhraseList *events)
{
    TriggerRule *rule = rule_for(map, name);
    if (!rule) {
        add_event(map, events, name);
        return;
    }
    if (!rule->is_expanded) {
        rule->is_expanded = true;
        for (size_t i = 0; i < rule->patterns.count; i++) {
            const char *pattern = rule->patterns.items[i];
            if (strpbrk(pattern, "/*")) {
                add_matches(map, pattern, &rule->events);
            } else if (*pattern) {
                add_expansion(map, pattern, &rule->events);
            }
        }
    }
    for (size_t i = 0, count = rule->events.count; i < count; i++) {
        add_event(map, events, rule->events.items[i]);
    }
}

static void read_rules(TriggerMap *map, const char *text)
{
    Arena *arena = map->translation->arena;
    PhraseList comments = {0};
    const PhraseList lines = phrase_lines(arena, phrase_strip_comments(arena, text, &comments));
    for (size_t i = 0; i < lines.count; i++) {
        const char *arrow = strstr(lines.items[i], "=>");
        if (arrow) {
            TriggerRule *rule = NEW(arena, TriggerRule);
            rule->patterns = phrase_split(arena, arrow + 2, ",");
            map->patterns += rule->patterns.count;
            map_put(&map->rules, arena,
                    phrase_lower(arena, phrase_between(arena, lines.items[i], arrow)), rule);
        }
    }
}

void statesmith_map_triggers(DiagramTranslation *translation)
{
    const DiagramText *setting = statesmith_setting(translation, "triggermap");
    if (!setting) {
        return;
    }
    Arena *arena = translation->arena;
    TriggerMap map = {.translation = translation, .span = setting->span};
    read_rules(&map, setting->text);
    if (map.patterns > RULE_LIMIT) {
        report_error(translation->diagnostics, map.span, "the trigger map has over %d patterns",
                     RULE_LIMIT);
    }
    const EdgeList edges = translation->diagram->edges;
    Map seen = {0};
    for (size_t i = 0; i < edges.count; i++) {
        const PhraseList names = edges.items[i]->label.events;
        for (size_t j = 0; j < names.count; j++) {
            const char *name = names.items[j];
            if (!rule_for(&map, name) && !phrase_is(name, "enter|entry|exit") &&
                !map_get(&seen, name)) {
                map_put(&seen, arena, name, edges.items[i]);
                PUSH(arena, map.events, name);
            }
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        Edge *edge = edges.items[i];
        PhraseList events = {0};
        for (size_t j = 0; j < edge->label.events.count && !translation->diagnostics->errors; j++) {
            add_expansion(&map, edge->label.events.items[j], &events);
        }
        if (edge->label.events.count > 0 && events.count == 0 &&
            !translation->diagnostics->errors) {
            report_loss(translation->diagnostics, "behaviour", edge->span,
                        "the trigger map gives this behaviour no event, so it is left out");
            edge->is_removed = true;
        }
        edge->label.events = events;
    }
}
