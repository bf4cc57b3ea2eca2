/* A file for StateSmith. Labels say what each shape is, and grouping alone what holds what. A
 * machine is a shape labelled "$STATEMACHINE : name", with its states inside it; or, if it holds
 * none, with every page's shapes as its states. Pages whose names begin with "$notes" are no part
 * of it. */
#include "import/drawio/drawio.h"

#include "import/common/names.h"

typedef struct DrawioMachine {
    DrawioPageList pages;
    DrawioCell *cell;
} DrawioMachine;

static const char *machine_name(const DrawioCell *cell)
{
    const char *rest = cell->is_shape ? phrase_after_word(cell->label, "$STATEMACHINE") : NULL;
    return rest ? phrase_after(rest, ":") : NULL;
}

static bool is_note(const DrawioCell *cell)
{
    return drawio_is_note(cell) || phrase_after_word(cell->label, "$NOTES");
}

static bool is_inside_note(const DrawioCell *cell)
{
    while (cell && !is_note(cell)) {
        cell = cell->parent;
    }
    return cell != NULL;
}

/* Its label, and below that the words in its text cells. */
static const char *whole_text(Arena *arena, const DrawioCell *cell)
{
    PhraseList parts = {0};
    PUSH(arena, parts, cell->label);
    for (size_t i = 0; i < cell->children.count; i++) {
        const DrawioCell *child = cell->children.items[i];
        if (child->is_shape && drawio_is_text(child) && !is_note(child)) {
            PUSH(arena, parts, child->label);
        }
    }
    return phrase_trim(arena, phrase_join(arena, parts, "\n"));
}

static void read_shape(Diagram *diagram, DrawioCell *cell, Vertex *parent);

static void read_children(Diagram *diagram, const DrawioCell *cell, Vertex *parent)
{
    for (size_t i = 0; i < cell->children.count && !diagram->is_refused; i++) {
        read_shape(diagram, cell->children.items[i], parent);
    }
}

/* `parent` is NULL outside the machine, where only settings matter. */
static void read_shape(Diagram *diagram, DrawioCell *cell, Vertex *parent)
{
    Arena *arena = diagram->arena;
    const char *config = phrase_after_word(cell->label, "$CONFIG");
    if (cell->is_arrow || machine_name(cell)) {
        return;
    }
    if (is_note(cell)) {
        const char *text = whole_text(arena, cell);
        const char *rest = phrase_after_word(text, "$NOTES");
        diagram_note(diagram, parent ? &parent->notes : &diagram->root->comments,
                     rest ? rest : text, cell->span);
    } else if (config && *config == ':') {
        const char *name = phrase_skip_blanks(strchr(whole_text(arena, cell), ':') + 1);
        const size_t length = name_word_length(name);
        const DiagramSetting setting = {arena_copy_text(arena, name, length),
                                        {name + length, cell->span}};
        PUSH(arena, diagram->settings, setting);
    } else if (phrase_after_word(cell->label, "$RenderConfig") || !parent) {
        read_children(diagram, cell, NULL);
    } else if (!cell->is_shape || (!*cell->label && !drawio_is_text(cell))) {
        read_children(diagram, cell, parent);
    } else if (drawio_is_text(cell) && cell->parent && cell->parent->vertex) {
        cell->vertex = parent;
        diagram_describe(diagram, parent, cell->label, cell->span);
    } else if (drawio_is_text(cell) &&
               !phrase_is_name(
                   phrase_between(arena, cell->label, cell->label + strcspn(cell->label, "\n")))) {
        diagram_note(diagram, &parent->notes, cell->label, cell->span);
    } else {
        const char *end = cell->label + strcspn(cell->label, "\n");
        cell->vertex = diagram_add_vertex(diagram, VERTEX_STATE, parent, cell->span);
        cell->vertex->title = phrase_between(arena, cell->label, end);
        diagram_describe(diagram, cell->vertex, phrase_trim(arena, end), cell->span);
        read_children(diagram, cell, cell->vertex);
    }
}

static void read_arrow(Diagram *diagram, const DrawioCell *arrow)
{
    const DrawioCell *source = arrow->source;
    const DrawioCell *target = arrow->target;
    const bool is_ours = (source && source->vertex) || (target && target->vertex) ||
                         (!source && !target && arrow->parent && arrow->parent->vertex);
    if (is_ours && !is_inside_note(source) && !is_inside_note(target) &&
        !drawio_check_loose(diagram, arrow) && source && target) {
        diagram_add_edge(diagram, source->vertex, target->vertex, arrow->label, arrow->span);
    }
}

static void read_machine(const Figure *figure, Diagram *diagram)
{
    const DrawioMachine *machine = figure->content;
    diagram->dialect = DIALECT_STATESMITH;
    diagram->root->id = strchr(figure->title, '{') ? NULL : figure->title;
    machine->cell->vertex = diagram->root;
    const char *name = machine_name(machine->cell);
    diagram_describe(diagram, diagram->root, phrase_skip_blanks(name + strcspn(name, "\n")),
                     figure->span);
    read_children(diagram, machine->cell, diagram->root);
    Vertex *top = diagram->vertices.count == 1 ? diagram->root : NULL;
    for (int reads_arrows = 0; reads_arrows <= 1; reads_arrows++) {
        for (size_t i = 0; i < machine->pages.count; i++) {
            const DrawioCellList cells = machine->pages.items[i]->cells;
            for (size_t j = 0; j < cells.count && !diagram->is_refused; j++) {
                if (reads_arrows && cells.items[j]->is_arrow) {
                    read_arrow(diagram, cells.items[j]);
                } else if (!reads_arrows && !cells.items[j]->parent) {
                    read_shape(diagram, cells.items[j], top);
                }
            }
        }
    }
}

void drawio_find_machines(Arena *arena, DrawioPageList pages, FigureList *figures)
{
    DrawioPageList design = {0};
    for (size_t i = 0; i < pages.count; i++) {
        if (!phrase_after(pages.items[i]->name, "$notes")) {
            PUSH(arena, design, pages.items[i]);
        }
    }
    for (size_t i = 0; i < design.count; i++) {
        for (size_t j = 0; j < design.items[i]->cells.count; j++) {
            DrawioCell *cell = design.items[i]->cells.items[j];
            const char *name = machine_name(cell);
            if (!name || is_inside_note(cell)) {
                continue;
            }
            DrawioMachine *machine = NEW(arena, DrawioMachine);
            *machine = (DrawioMachine){design, cell};
            const Figure figure = {.span = cell->span,
                                   .head = cell->span,
                                   .title = phrase_between(arena, name, name + strcspn(name, "\n")),
                                   .read = read_machine,
                                   .content = machine};
            PUSH(arena, *figures, figure);
        }
    }
}
