#include "view/series.h"

#include "analysis/interval.h"
#include "platform/clock.h"

/* The clock is read once in so many steps. */
enum { STEPS_AT_ONCE = 4096 };

const Expr *read_watched(Diagnostics *diagnostics, const Machine *machine, const char *text)
{
    Arena *arena = diagnostics->arena;
    const char *line = arena_printf(arena, "print %s", text);
    const Source *source = source_from_bytes(arena, diagnostics, "watch", line, strlen(line));
    const Script *script = source ? script_read(arena, diagnostics, machine, source) : NULL;
    return script ? script->commands.items[0].value : NULL;
}

Value peek_at(Instance *instance, const Expr *expr)
{
    const bool was_peeking = instance->is_peeking;
    instance->is_peeking = true;
    const Value value = evaluate(&instance->world, expr);
    instance->is_peeking = was_peeking;
    return value;
}

typedef struct WatchedSeries {
    const Expr *expr;
    Value last;
    json_t *steps;
    json_t *texts;
} WatchedSeries;

typedef struct Sampler {
    StepListener listener;
    History *history;
    size_t from;
    VECTOR(WatchedSeries) all;
} Sampler;

static void sample(StepListener *listener, size_t step, const Value *before)
{
    Sampler *sampler = (Sampler *)listener;
    (void)before;
    for (size_t i = 0; step >= sampler->from && i < sampler->all.count; i++) {
        WatchedSeries *series = &sampler->all.items[i];
        const Type *type = series->expr->type;
        const Value value = peek_at(&sampler->history->player.instance, series->expr);
        if (step == sampler->from || !same_value(type, value, series->last)) {
            series->last = value;
            (void)json_array_append_new(series->steps, json_integer((json_int_t)step));
            (void)json_array_append_new(series->texts,
                                        json_value_text(sampler->history->machine, type, value));
        }
    }
}

static json_t *add_series(Sampler *sampler, Arena *arena, const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const WatchedSeries series = {.expr =
                                      read_watched(&diagnostics, sampler->history->machine, text),
                                  .steps = json_array(),
                                  .texts = json_array()};
    Buffer error = {0};
    if (series.expr) {
        PUSH(arena, sampler->all, series);
    } else {
        const Diagnostic *first = diagnostics.records.items[0];
        buffer_add(&error, first->message);
        for (size_t i = 0; i < first->notes.count && !first->notes.items[i].span.source; i++) {
            buffer_printf(&error, "; %s", first->notes.items[i].message);
        }
    }
    return json_pack("{s:o, s:o, s:o*}", "steps", series.steps, "texts", series.texts, "error",
                     series.expr ? NULL : take_json_text(&error));
}

json_t *describe_series(Arena *arena, History *history, const char *expressions, size_t from,
                        double seconds)
{
    Sampler sampler = {.listener = {sample}, .history = history, .from = from};
    json_t *all = json_array();
    do {
        const size_t length = strcspn(expressions, "\n");
        (void)json_array_append_new(
            all, add_series(&sampler, arena, arena_copy_text(arena, expressions, length)));
        expressions += length;
    } while (*expressions++ == '\n');

    const double deadline = clock_seconds() + seconds;
    size_t until = from;
    if (sampler.all.count > 0) {
        history_visit(history, from, &sampler.listener, NULL);
        do {
            history_play_on(history, history->tracer.steps + STEPS_AT_ONCE);
            until = history->tracer.steps;
        } while (until < history->steps && clock_seconds() < deadline);
        history_end_visits(history);
    }
    for (size_t i = 0; i < json_array_size(all); i++) {
        (void)json_object_set_new(json_array_get(all, i), "until", json_integer((json_int_t)until));
    }
    return all;
}
