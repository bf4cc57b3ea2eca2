/* Puts the page together from the files in page/, and what it is to show. */
#include "base/embedded.h"
#include "view/describe.h"
#include "view/detail.h"
#include "view/export.h"
#include "view/status.h"

/* A page holds the details of its last quiet steps and of as many others, in about so many bytes.
 */
enum { DETAIL_BYTES = 10 * 1000 * 1000 };
/* It holds the diagram folded to each of these depths, as well as whole. */
enum { DEPTHS_BUNDLED = 4 };

/* The server answers nothing meanwhile. */
static const double longest_layout = 30;

static bool is_patient(void *listener, double seconds)
{
    (void)listener;
    return seconds < longest_layout;
}

json_t *render_diagram(Diagnostics *diagnostics, const Machine *machine, const DrawOptions *options)
{
    Buffer dot = {0};
    Buffer svg = {0};
    draw_dot(&dot, machine, options);
    if (!draw_render(&svg, diagnostics,
                     &(RenderRequest){buffer_text(&dot), "svg", is_patient, NULL})) {
        buffer_truncate(&svg, 0);
    }
    buffer_free(&dot);
    return take_json_text(&svg);
}

/* The file is of use without its picture. */
static json_t *render_or_warn(Diagnostics *diagnostics, const Machine *machine,
                              const DrawOptions *options)
{
    Diagnostics own = {.arena = diagnostics->arena};
    json_t *svg = render_diagram(&own, machine, options);
    if (own.records.count > 0) {
        report_warning(diagnostics, NULL, (Span){0}, "%s, so the states are listed and not drawn",
                       own.records.items[0]->message);
    }
    return svg;
}

void write_page(Buffer *out, json_t *bundle)
{
    for (const EmbeddedFile *file = page_files; file->name; file++) {
        const char *ending = strrchr(file->name, '.');
        const char *tag = strcmp(ending, ".js") == 0    ? "script"
                          : strcmp(ending, ".css") == 0 ? "style"
                                                        : NULL;
        if (tag) {
            buffer_printf(out, "<%s>\n", tag);
        }
        buffer_add_bytes(out, file->bytes, file->length);
        if (tag) {
            buffer_printf(out, "</%s>\n", tag);
        }
    }
    if (bundle) {
        buffer_add(out, "<script id=\"bundle\" type=\"application/json\">");
        write_json(out, bundle);
        buffer_add(out, "</script>\n");
    }
}

static size_t depth_of(const State *state)
{
    size_t depth = 0;
    for (; state->parent; state = state->parent) {
        depth++;
    }
    return depth;
}

/* Each goes under the list of the states that are folded in it. */
static json_t *render_depths(Diagnostics *diagnostics, const Machine *machine)
{
    json_t *diagrams =
        json_pack("{s:o}", "", render_or_warn(diagnostics, machine, &(DrawOptions){0}));
    for (unsigned depth = 1; depth <= DEPTHS_BUNDLED; depth++) {
        Buffer key = {0};
        for (size_t i = 1; i < machine->states.count; i++) {
            const State *state = machine->states.items[i];
            if (state->children.count > 0 && depth_of(state) == depth) {
                buffer_printf(&key, "%s%zu", key.length > 0 ? "," : "", i);
            }
        }
        if (key.length > 0) {
            (void)json_object_set_new(
                diagrams, key.bytes,
                render_or_warn(diagnostics, machine, &(DrawOptions){.depth = depth}));
        }
        buffer_free(&key);
    }
    return diagrams;
}

/* It depends much on the machine, so it is measured on steps from all over the run. */
static size_t size_of_detail(Arena *arena, History *history)
{
    enum { SAMPLES = 32 };
    StepNumberList steps = {0};
    for (size_t step = 0; step < history->steps; step += history->steps / SAMPLES + 1) {
        PUSH(arena, steps, step);
    }
    Buffer text = {0};
    write_json(&text, describe_steps(history, steps));
    const size_t size = text.length / (steps.count > 0 ? steps.count : 1) + 1;
    buffer_free(&text);
    return size;
}

static json_t *bundle_details(Arena *arena, History *history)
{
    const Buffer *words = &history->tracer.words;
    bool *is_chosen = NEW_ARRAY(arena, bool, history->steps);
    const size_t most = DETAIL_BYTES / 2 / size_of_detail(arena, history);
    size_t chosen[2] = {0, 0};
    for (size_t at = word_count(words), step = history->steps; at-- > 0;) {
        const uint32_t word = word_at(words, at);
        if (word_tag(word) == WORD_STEP) {
            is_chosen[--step] = ++chosen[word_value(word) == RUN_STEP_QUIET] <= most;
        }
    }
    for (size_t i = 0; i < history->faults.count; i++) {
        is_chosen[history->faults.items[i].step] = true;
    }
    StepNumberList steps = {0};
    for (size_t step = 0; step < history->steps; step++) {
        if (is_chosen[step]) {
            PUSH(arena, steps, step);
        }
    }
    json_t *list = describe_steps(history, steps);
    json_t *details = json_object();
    for (size_t i = 0; i < steps.count; i++) {
        (void)json_object_set(details, arena_printf(arena, "%zu", steps.items[i]),
                              json_array_get(list, i));
    }
    json_decref(list);
    return details;
}

/* As one string of numbers: a JSON value for each of millions would take too much memory. */
static json_t *bundle_words(const Buffer *words)
{
    Buffer text = {0};
    for (size_t at = 0; at < word_count(words); at++) {
        buffer_printf(&text, "%s%lu", at > 0 ? "," : "", (unsigned long)word_at(words, at));
    }
    return take_json_text(&text);
}

void export_page(Buffer *out, Diagnostics *diagnostics, History *history, const char *name)
{
    Arena *arena = diagnostics->arena;
    write_page(out, json_pack("{s:o, s:o, s:o, s:o, s:o}", "status", describe_status(history, name),
                              "machine", describe_machine(history->machine), "diagrams",
                              render_depths(diagnostics, history->machine), "words",
                              bundle_words(&history->tracer.words), "details",
                              bundle_details(arena, history)));
}
