/* A page that was drawn freely. Nothing in it says what a shape is, so this goes by what the
 * picture shows: UML's symbols, boxes inside boxes, and the heads of arrows. */
#include "import/drawio/drawio.h"

/* Each box is compared with each other, to find which holds which. */
enum { BOX_LIMIT = 5000, TITLE_WORD_LIMIT = 4 };

bool drawio_is_note(const DrawioCell *cell)
{
    return drawio_has_style(
        cell, "shape=note|shape=note2|shape=callout|"
              "shape=mxgraph.mockup.text.stickyNote2|shape=mxgraph.flowchart.annotation_1");
}

bool drawio_is_text(const DrawioCell *cell)
{
    return drawio_has_style(cell, "text|edgeLabel") ||
           (drawio_has_style(cell, "strokeColor=none") &&
            drawio_has_style(cell, "fillColor=none") && !strstr(cell->style, "shape="));
}

static bool is_round(const DrawioCell *cell)
{
    return drawio_has_style(cell, "ellipse|shape=ellipse|shape=doubleEllipse");
}

static bool has_head(const DrawioCell *arrow, bool at_source)
{
    return at_source ? strstr(arrow->style, "startArrow=") &&
                           !drawio_has_style(arrow, "startArrow=none|startArrow=oval")
                     : !drawio_has_style(arrow, "endArrow=none|endArrow=oval");
}

static VertexKind kind_of(const DrawioCell *cell)
{
    const DrawioBounds size = cell->bounds;
    const bool is_dot = !*cell->label && is_round(cell);
    if (drawio_has_style(cell, "shape=startState") || (is_dot && cell->arrows_in == 0)) {
        return VERTEX_INITIAL;
    }
    if (drawio_has_style(cell, "shape=endState|shape=mxgraph.sysml.actFinal") ||
        (is_dot && cell->arrows_out == 0)) {
        return VERTEX_FINAL;
    }
    if (is_round(cell) && phrase_is(cell->label, "H|H*") && size.width <= 50 &&
        cell->arrows_out <= 1) {
        return cell->label[1] ? VERTEX_DEEP_HISTORY : VERTEX_HISTORY;
    }
    if (drawio_has_style(cell, "rhombus|shape=rhombus|shape=mxgraph.flowchart.decision")) {
        return VERTEX_CHOICE;
    }
    if (is_dot || drawio_has_style(cell, "shape=waypoint")) {
        return VERTEX_WAYPOINT;
    }
    const bool is_thin = size.width > 6 * size.height || size.height > 6 * size.width;
    return !*cell->label && (is_thin || drawio_has_style(cell, "line|shape=line")) ? VERTEX_BAR
                                                                                   : VERTEX_STATE;
}

/* The name is the first line, or the first few if a short name was broken over them. */
static void read_label(Diagram *diagram, const DrawioCell *cell, Vertex *vertex)
{
    Arena *arena = diagram->arena;
    const char *label = cell->label;
    const char *end = label + strcspn(label, "\n");
    size_t words = 0;
    for (const char *at = label; *at; at++) {
        words += !phrase_is_blank(*at) && (at == label || phrase_is_blank(at[-1]));
    }
    if (vertex->kind == VERTEX_CHOICE ||
        (words <= TITLE_WORD_LIMIT && !strpbrk(label, "/:([=;-"))) {
        end = label + strlen(label);
    }
    if (*label && !vertex_is_history(vertex)) {
        vertex->title = phrase_squeeze(arena, phrase_between(arena, label, end));
        diagram_describe(diagram, vertex, phrase_trim(arena, end), cell->span);
    }
}

static bool encloses(DrawioBounds outer, DrawioBounds inner)
{
    return outer.x <= inner.x && outer.y <= inner.y &&
           outer.x + outer.width >= inner.x + inner.width &&
           outer.y + outer.height >= inner.y + inner.height &&
           outer.width * outer.height > inner.width * inner.height;
}

/* The state that a cell was grouped into, or else the smallest that is drawn round it; or NULL. */
static DrawioCell *holder_of(DrawioCellList boxes, const DrawioCell *cell)
{
    DrawioCell *grouped = cell->parent;
    while (grouped &&
           !(grouped->vertex && grouped->vertex->kind == VERTEX_STATE && !grouped->is_note)) {
        grouped = grouped->parent;
    }
    DrawioCell *holder = grouped;
    for (size_t i = 0; i < boxes.count; i++) {
        DrawioCell *box = boxes.items[i];
        if (box->vertex->kind == VERTEX_STATE && encloses(box->bounds, cell->bounds) &&
            (!holder || encloses(holder->bounds, box->bounds))) {
            holder = box;
        }
    }
    return holder;
}

static bool is_linked(const DrawioCell *cell)
{
    return cell->arrows_in + cell->arrows_out > 0;
}

/* A line of text in a box may carry the arrows of that box. */
static bool is_caption(const DrawioCell *cell)
{
    const DrawioCell *parent = cell->parent;
    const bool is_in_box = parent && parent->is_shape && !drawio_has_style(parent, "group");
    return drawio_is_text(cell) && (!is_linked(cell) || is_in_box);
}

static void count_arrows(const DrawioPage *page)
{
    for (size_t i = 0; i < page->cells.count; i++) {
        const DrawioCell *arrow = page->cells.items[i];
        if (!arrow->is_arrow || arrow->is_hidden || !arrow->source || !arrow->target) {
            continue;
        }
        arrow->source->arrows_out += has_head(arrow, false);
        arrow->target->arrows_in += has_head(arrow, false);
        arrow->source->arrows_in += has_head(arrow, true);
        arrow->target->arrows_out += has_head(arrow, true);
    }
}

static DrawioCellList add_vertices(Diagram *diagram, const DrawioPage *page)
{
    DrawioCellList boxes = {0};
    size_t shapes = 0;
    for (size_t i = 0; i < page->cells.count; i++) {
        DrawioCell *cell = page->cells.items[i];
        if (cell->is_hidden && !cell->is_arrow && (!cell->parent || !cell->parent->is_hidden)) {
            report_loss(diagram->diagnostics, "hidden", cell->span,
                        "this is hidden, so it is left out");
        }
        if (!cell->is_shape || cell->is_hidden || (!*cell->label && !is_linked(cell))) {
            continue;
        }
        if (++shapes > BOX_LIMIT) {
            report_error(diagram->diagnostics, cell->span, "the page has over %d shapes",
                         BOX_LIMIT);
            return (DrawioCellList){0};
        }
        cell->is_note = drawio_is_note(cell) || is_caption(cell);
        if (!cell->is_note) {
            cell->vertex = diagram_add_vertex(diagram, kind_of(cell), diagram->root, cell->span);
            read_label(diagram, cell, cell->vertex);
            PUSH(diagram->arena, boxes, cell);
        }
    }
    return boxes;
}

bool drawio_check_loose(Diagram *diagram, const DrawioCell *arrow)
{
    const bool has_source = arrow->source && arrow->source->vertex;
    const bool has_target = arrow->target && arrow->target->vertex;
    if (!has_source || !has_target) {
        report_loss(diagram->diagnostics, "loose-end", arrow->span,
                    "%s attached to a state, so it is left out",
                    has_source   ? "this arrow's head is not"
                    : has_target ? "this arrow's tail is not"
                                 : "neither end of this arrow is");
    }
    return !has_source || !has_target;
}

static bool is_remark(const DrawioCell *cell)
{
    return cell && cell->is_note && !cell->vertex;
}

static void read_arrow(Diagram *diagram, const DrawioCell *arrow)
{
    DrawioCell *source = arrow->source;
    DrawioCell *target = arrow->target;
    const bool forward = has_head(arrow, false);
    const bool backward = has_head(arrow, true);
    if (is_remark(source) || is_remark(target)) {
        DrawioCell *note = is_remark(source) ? source : target;
        note->target = note == source ? target : source;
        return;
    }
    /* A bare line that touches nothing is decoration. */
    if ((!forward && !backward && !source && !target && !*arrow->label) ||
        drawio_check_loose(diagram, arrow)) {
        return;
    }
    if (forward) {
        diagram_add_edge(diagram, source->vertex, target->vertex, arrow->label, arrow->span);
    }
    if (backward && (source != target || !forward)) {
        diagram_add_edge(diagram, target->vertex, source->vertex, arrow->label, arrow->span);
    }
    if (forward == backward) {
        report_loss(diagram->diagnostics, "arrow", arrow->span,
                    forward ? "this arrow has two heads, so it becomes a transition each way"
                            : "this line has no head, so it is left out");
    }
}

/* Words that belong to a box describe it, and may be its behaviours or even its name. */
static void place_caption(Diagram *diagram, DrawioCell *cell, const DrawioCell *holder)
{
    Vertex *vertex = holder->vertex;
    cell->vertex = vertex;
    if (!vertex->title) {
        read_label(diagram, cell, vertex);
    } else {
        diagram_describe(diagram, vertex, cell->label, cell->span);
    }
}

static void place_note(Diagram *diagram, DrawioCellList boxes, const DrawioCell *note)
{
    const DrawioCell *owner =
        note->target && note->target->vertex ? note->target : holder_of(boxes, note);
    diagram_note(diagram, owner ? &owner->vertex->notes : &diagram->root->comments, note->label,
                 note->span);
}

/* A box that no arrow touches, nor any in it, is more likely a heading or a legend. */
static void check_box(Diagram *diagram, const DrawioCell *box, const bool *holds_states)
{
    const Vertex *vertex = box->vertex;
    if (vertex->kind == VERTEX_STATE && !vertex->title) {
        report_loss(diagram->diagnostics, "name", box->span,
                    "this state has no name, so it is given one");
    } else if (!is_linked(box) && !holds_states[vertex->index]) {
        report_loss(diagram->diagnostics, "unconnected", box->span,
                    "no arrow is attached to %s, but it is taken as a state",
                    vertex_describe(diagram->arena, vertex));
    }
}

void drawio_read_page(const Figure *figure, Diagram *diagram)
{
    const DrawioPage *page = figure->content;
    count_arrows(page);
    const DrawioCellList boxes = add_vertices(diagram, page);
    bool *holds_states = NEW_ARRAY(diagram->arena, bool, diagram->vertices.count);
    for (size_t i = 0; i < boxes.count; i++) {
        const DrawioCell *holder = holder_of(boxes, boxes.items[i]);
        boxes.items[i]->vertex->parent = holder ? holder->vertex : diagram->root;
        holds_states[boxes.items[i]->vertex->parent->index] = true;
    }
    for (size_t i = 0; i < page->cells.count; i++) {
        DrawioCell *cell = page->cells.items[i];
        DrawioCell *holder = cell->is_note && !drawio_is_note(cell) ? holder_of(boxes, cell) : NULL;
        if (holder && (holder == cell->parent || !holds_states[holder->vertex->index] ||
                       !holder->vertex->title)) {
            place_caption(diagram, cell, holder);
            holder->arrows_in += cell->arrows_in + cell->arrows_out;
        }
    }
    for (size_t i = 0; i < page->cells.count && !diagram->diagnostics->errors; i++) {
        if (page->cells.items[i]->is_arrow && !page->cells.items[i]->is_hidden) {
            read_arrow(diagram, page->cells.items[i]);
        }
    }
    for (size_t i = 0; i < page->cells.count; i++) {
        if (is_remark(page->cells.items[i])) {
            place_note(diagram, boxes, page->cells.items[i]);
        }
    }
    for (size_t i = 0; i < boxes.count; i++) {
        check_box(diagram, boxes.items[i], holds_states);
    }
}

static const char *other_kind(const DrawioPage *page)
{
    bool has_arrows = false;
    bool has_start = false;
    const char *kind = NULL;
    for (size_t i = 0; i < page->cells.count; i++) {
        const DrawioCell *cell = page->cells.items[i];
        has_arrows |= cell->is_arrow && cell->source && cell->target;
        has_start |= drawio_has_style(cell, "shape=startState");
        if (drawio_has_style(cell, "shape=umlLifeline")) {
            return "a sequence diagram";
        }
        if (drawio_has_style(cell, "shape=tableRow") || strstr(cell->style, "Arrow=ER")) {
            kind = "an entity relationship diagram";
        } else if (drawio_has_style(cell, "line") && cell->parent &&
                   drawio_has_style(cell->parent, "childLayout=stackLayout")) {
            kind = "a class diagram";
        }
    }
    return !has_arrows ? "a page on which no arrow joins two shapes" : has_start ? NULL : kind;
}

void drawio_find(Arena *arena, Diagnostics *diagnostics, const Source *source, FigureList *figures)
{
    const DrawioPageList pages = drawio_read_pages(arena, diagnostics, source);
    drawio_find_machines(arena, pages, figures);
    const bool has_machines = figures->count > 0;
    for (size_t i = 0; i < pages.count && !has_machines; i++) {
        const DrawioPage *page = pages.items[i];
        const Figure figure = {.span = page->span,
                               .head = page->span,
                               .title = page->name,
                               .other_kind = other_kind(page),
                               .read = drawio_read_page,
                               .content = page};
        PUSH(arena, *figures, figure);
    }
}
