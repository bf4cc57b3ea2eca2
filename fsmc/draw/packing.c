/* Only Graphviz knows how large a box will be, so sizes are estimates, in points. One limit on the
 * breadth of a row holds for the whole chart, and the one that gives the squarest page is kept. */
#include "draw/packing.h"

#include "draw/ranks.h"

#include <string.h>

/* What the fonts and spacing of dot.c come to. */
enum {
    CHARACTER_WIDTH = 5,
    TITLE_CHARACTER_WIDTH = 8,
    ROW_HEIGHT = 12,
    NODE_PADDING = 16,
    CLUSTER_PADDING = 28,
    NODE_GAP = 29,
    RANK_GAP = 27,
};

/* A row no broader than this is easy to read, so it is never broken. */
enum { NARROWEST_LIMIT = 600 };

/* Ranks follow each other in length, and a rank's nodes stand side by side in breadth. */
typedef struct BoxExtent {
    size_t breadth;
    size_t length;
} BoxExtent;

typedef struct TilePacker {
    Arena *arena; /* emptied for each limit that is tried */
    bool sideways;
    size_t limit;
    /* By box */
    BoxExtent *text;
    RankEdgeList *links; /* the arrows between its children, by their places among those */
    size_t *rows;
} TilePacker;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static BoxExtent measure_text(const TilePacker *packer, const Box *box)
{
    size_t row_limit = box->children.count > 0 ? CLUSTER_LINE_WIDTH : BOX_LINE_WIDTH;
    row_limit = box->kind == BOX_WAYPOINT ? ARROW_WIDTH : row_limit;
    size_t width = box->title ? strlen(box->title) * TITLE_CHARACTER_WIDTH : 0;
    size_t height = box->title ? ROW_HEIGHT + NODE_PADDING : ROW_HEIGHT / 2;
    if (box->use) {
        const size_t characters = strlen(box->use);
        width = larger(width, (characters < row_limit ? characters : row_limit) * CHARACTER_WIDTH);
        height += (characters / row_limit + 1) * ROW_HEIGHT;
    }
    for (size_t i = 0; i < box->lines.count; i++) {
        const TextList rows = caption_rows(packer->arena, &box->lines.items[i], row_limit);
        for (size_t j = 0; j < rows.count; j++) {
            width = larger(width, strlen(rows.items[j]) * CHARACTER_WIDTH);
            height += ROW_HEIGHT;
        }
    }
    width += box->title ? NODE_PADDING : 0;
    return packer->sideways ? (BoxExtent){height, width} : (BoxExtent){width, height};
}

/* Fills each row before it starts the next. */
static BoxExtent pack_tiles(const TilePacker *packer, const Box *box, const BoxExtent *children)
{
    BoxExtent whole = {0};
    BoxExtent row = {0};
    size_t number = 0;
    for (size_t i = 0; i < box->children.count; i++) {
        if (!box->children.items[i]->is_tile) {
            continue;
        }
        if (row.breadth > 0 && row.breadth + children[i].breadth > packer->limit) {
            whole.length += row.length + RANK_GAP;
            row = (BoxExtent){0};
            number++;
        }
        packer->rows[box->children.items[i]->index] = number;
        row.breadth += children[i].breadth + NODE_GAP / 2;
        row.length = larger(row.length, children[i].length);
        whole.breadth = larger(whole.breadth, row.breadth);
    }
    whole.length += row.length;
    return whole;
}

/* The children that are no tiles stand in ranks. */
static BoxExtent stack_ranks(const TilePacker *packer, const Box *box, const BoxExtent *children)
{
    const size_t count = box->children.count;
    const size_t *ranks = ranks_assign(packer->arena, count, packer->links[box->index]);
    BoxExtent *by_rank = NEW_ARRAY(packer->arena, BoxExtent, count);
    for (size_t i = 0; i < count; i++) {
        if (!box->children.items[i]->is_tile) {
            BoxExtent *rank = &by_rank[ranks[i]];
            rank->breadth += children[i].breadth + NODE_GAP;
            rank->length = larger(rank->length, children[i].length + RANK_GAP);
        }
    }
    BoxExtent whole = {0};
    for (size_t rank = 0; rank < count; rank++) {
        whole.breadth = larger(whole.breadth, by_rank[rank].breadth);
        whole.length += by_rank[rank].length;
    }
    return whole;
}

static BoxExtent measure(const TilePacker *packer, const Box *box)
{
    const BoxExtent text = packer->text[box->index];
    if (box->children.count == 0) {
        return text;
    }
    BoxExtent *children = NEW_ARRAY(packer->arena, BoxExtent, box->children.count);
    for (size_t i = 0; i < box->children.count; i++) {
        children[i] = measure(packer, box->children.items[i]);
    }
    const BoxExtent tiles = pack_tiles(packer, box, children);
    const BoxExtent rest = stack_ranks(packer, box, children);
    BoxExtent whole = {larger(tiles.breadth, rest.breadth) + CLUSTER_PADDING,
                       tiles.length + rest.length + CLUSTER_PADDING};
    /* The title is at the top of the page, whichever way the ranks run. */
    if (packer->sideways) {
        return (BoxExtent){whole.breadth + text.breadth, larger(whole.length, text.length)};
    }
    return (BoxExtent){larger(whole.breadth, text.breadth), whole.length + text.length};
}

/* An arrow ranks the two children of the innermost box that holds both its ends. */
static void link_children(const TilePacker *packer, const Chart *chart)
{
    size_t *places = NEW_ARRAY(packer->arena, size_t, chart->boxes.count);
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const BoxList children = chart->boxes.items[i]->children;
        for (size_t j = 0; j < children.count; j++) {
            places[children.items[j]->index] = j;
        }
    }
    for (size_t i = 0; i < chart->arrows.count; i++) {
        const Box *upper = arrow_upper(chart->arrows.items[i]);
        const Box *lower = arrow_lower(chart->arrows.items[i]);
        while (!box_contains(upper->parent, lower)) {
            upper = upper->parent;
        }
        assert(upper->parent); /* at worst it is the page, which holds every box */
        while (lower->parent != upper->parent) {
            lower = lower->parent;
        }
        const RankEdge link = {places[upper->index], places[lower->index], 1};
        PUSH(chart->arena, packer->links[upper->parent->index], link);
    }
}

/* The longer side counts most, and the shorter decides between pages that are equally long. Height
 * counts a quarter more than width, since screens are wide. */
static size_t cost_of(const TilePacker *packer, BoxExtent page)
{
    const size_t width = 4 * (packer->sideways ? page.length : page.breadth);
    const size_t height = 5 * (packer->sideways ? page.breadth : page.length);
    return 8 * larger(width, height) + width + height;
}

size_t *packing_rows(const Chart *chart, bool sideways)
{
    const size_t count = chart->boxes.count;
    Arena scratch = {0};
    TilePacker packer = {.arena = &scratch,
                         .sideways = sideways,
                         .limit = SIZE_MAX,
                         .text = NEW_ARRAY(chart->arena, BoxExtent, count),
                         .links = NEW_ARRAY(chart->arena, RankEdgeList, count),
                         .rows = NEW_ARRAY(chart->arena, size_t, count)};
    size_t tiles = 0;
    for (size_t i = 0; i < count; i++) {
        tiles += chart->boxes.items[i]->is_tile;
    }
    if (tiles < 2) {
        return packer.rows;
    }
    for (size_t i = 0; i < count; i++) {
        arena_clear(&scratch);
        packer.text[i] = measure_text(&packer, chart->boxes.items[i]);
    }
    link_children(&packer, chart);

    const BoxExtent unbroken = measure(&packer, chart->page);
    size_t best_limit = SIZE_MAX;
    size_t best_cost = cost_of(&packer, unbroken);
    for (packer.limit = unbroken.breadth; packer.limit >= NARROWEST_LIMIT;
         packer.limit -= packer.limit / 12) {
        arena_clear(&scratch);
        const size_t cost = cost_of(&packer, measure(&packer, chart->page));
        if (cost < best_cost) {
            best_cost = cost;
            best_limit = packer.limit;
        }
    }
    packer.limit = best_limit;
    measure(&packer, chart->page);
    arena_free(&scratch);
    return packer.rows;
}
