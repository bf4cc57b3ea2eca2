/* A chart as a PlantUML state diagram. Boxes go by number, since many names are PlantUML's
 * keywords. Regions are dashed states, because it refuses an arrow that leaves one of its own. */
#include "draw/chart.h"

#include <string.h>

typedef struct PlantUmlWriter {
    Buffer *out;
    Arena *arena;
    bool sideways;
} PlantUmlWriter;

/* A doubled sign is Creole markup, '<' opens a tag, '%' calls the preprocessor, '\' escapes,
 * and '"' ends a name. */
static void add_text(Buffer *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        bool doubled = strchr("*/_-[=.", *at) && at[1] == *at && (*at != '=' || at == text);
        if (doubled || strchr("<~%\\\"", *at) || (at == text && strchr("*|", *at))) {
            buffer_printf(out, "<U+%04X>", (unsigned)*at);
        } else {
            buffer_add_char(out, *at);
        }
    }
}

static void add_caption(PlantUmlWriter *writer, const Caption *caption, size_t width)
{
    TextList rows = caption_rows(writer->arena, caption, width);
    for (size_t i = 0; i < rows.count; i++) {
        add_text(writer->out, rows.items[i]);
        if (i + 1 < rows.count || caption->steps) {
            buffer_add(writer->out, "\\n");
        }
    }
    if (caption->steps) {
        buffer_printf(writer->out, "**%s**", steps_text(writer->arena, caption->steps));
    }
}

static const char *style_of(const Box *box)
{
    if (box->kind == BOX_WAYPOINT) {
        return " <<waypoint>>";
    }
    if (box->kind == BOX_ANY) {
        return " #cbd5e1";
    }
    if (box->kind == BOX_NEIGHBOUR) {
        return " ##[dotted]";
    }
    if (box->visited && box->children.count == 0) {
        return box->active ? " #fcd34d" : " #fef3c7";
    }
    if (box_is(box, STATE_FINAL)) {
        return " ##[bold]";
    }
    return box->is_region ? " ##[dashed]" : "";
}

static void write_arrow(PlantUmlWriter *writer, const Arrow *arrow, int indent)
{
    const char *from = arrow->from->kind == BOX_INITIAL
                           ? "[*]"
                           : arena_printf(writer->arena, "s%zu", arrow->from->index);
    buffer_printf(writer->out, "%*s%s -%s%s-> s%zu%s", indent, "", from,
                  arrow->leads_back && !writer->sideways ? "up" : "",
                  arrow->taken ? "[#dc2626]" : "", arrow->to->index,
                  caption_is_empty(&arrow->caption) ? "" : " : ");
    add_caption(writer, &arrow->caption, ARROW_WIDTH);
    buffer_add_char(writer->out, '\n');
}

static void write_children(PlantUmlWriter *writer, const Box *box, int indent);

static void write_state(PlantUmlWriter *writer, const Box *box, int indent)
{
    Buffer *out = writer->out;
    buffer_printf(out, "%*sstate \"", indent, "");
    if (box->kind == BOX_WAYPOINT) {
        add_caption(writer, &box->lines.items[0], ARROW_WIDTH);
    } else {
        add_text(out, box_heading(writer->arena, box));
    }
    buffer_printf(out, "\" as s%zu%s", box->index, style_of(box));
    if (box->children.count > 0) {
        buffer_add(out, " {\n");
        write_children(writer, box, indent + 2);
        buffer_printf(out, "%*s}", indent, "");
    }
    buffer_add_char(out, '\n');
    for (size_t i = 0; i < box->lines.count && box->kind != BOX_WAYPOINT; i++) {
        buffer_printf(out, "%*ss%zu : ", indent, "", box->index);
        add_caption(writer, &box->lines.items[i], BOX_LINE_WIDTH);
        buffer_add_char(out, '\n');
    }
}

/* A diamond can hold no text, so its name is a note. */
static void write_choice(Buffer *out, const Box *box, int indent)
{
    buffer_printf(out, "%*sstate s%zu <<choice>>\n", indent, "", box->index);
    buffer_printf(out, "%*snote right of s%zu : ", indent, "", box->index);
    add_text(out, box->title);
    buffer_add_char(out, '\n');
}

static void write_legend(Buffer *out, TextList legend)
{
    for (size_t i = 0; i < legend.count; i++) {
        buffer_add(out, i == 0 ? "legend top left\n  " : "  ");
        add_text(out, legend.items[i]);
        buffer_add(out, i + 1 == legend.count ? "\nendlegend\n" : "\n");
    }
}

/* A state lies where it is first mentioned, so the initial arrow follows the declarations. */
static void write_children(PlantUmlWriter *writer, const Box *box, int indent)
{
    const Box *initial = NULL;
    for (size_t i = 0; i < box->children.count; i++) {
        const Box *child = box->children.items[i];
        if (child->kind == BOX_INITIAL) {
            initial = child;
        } else if (child->kind == BOX_FORK) {
            buffer_printf(writer->out, "%*sstate s%zu <<fork>>\n", indent, "", child->index);
        } else if (box_is(child, STATE_CHOICE)) {
            write_choice(writer->out, child, indent);
        } else {
            write_state(writer, child, indent);
        }
    }
    if (initial) {
        write_arrow(writer, initial->arrow, indent);
    }
}

void draw_plantuml(Buffer *out, const Machine *machine, const DrawOptions *options)
{
    Arena arena = {0};
    Chart chart = chart_build(&arena, machine, options);
    PlantUmlWriter writer = {.out = out, .arena = &arena, .sideways = options->sideways};
    buffer_add(out, "@startuml\n"
                    "hide empty description\n"
                    "skinparam shadowing false\n"
                    "skinparam StateBackgroundColor white\n"
                    "skinparam StateBorderColor #475569\n"
                    "skinparam ArrowColor #475569\n"
                    "skinparam NoteBackgroundColor white\n"
                    "skinparam NoteBorderColor #cbd5e1\n"
                    "skinparam LegendBackgroundColor white\n"
                    "skinparam StateBorderColor<<waypoint>> transparent\n");
    if (options->sideways) {
        buffer_add(out, "left to right direction\n");
    }
    for (size_t i = 0; i < chart.page->lines.count; i++) {
        buffer_add(out, "caption ");
        add_caption(&writer, &chart.page->lines.items[i], BOX_LINE_WIDTH);
        buffer_add_char(out, '\n');
    }
    write_children(&writer, chart.page, 0);
    for (size_t i = 0; i < chart.arrows.count; i++) {
        if (chart.arrows.items[i]->from->kind != BOX_INITIAL) {
            write_arrow(&writer, chart.arrows.items[i], 0);
        }
    }
    write_legend(out, chart.legend);
    buffer_add(out, "@enduml\n");
    arena_free(&arena);
}
