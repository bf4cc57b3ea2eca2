/* An imported tree is printed and parsed again. The two trees have one shape, so walking them side
 * by side gives each part of the text its origin. */
#include "import/import.h"

#include "syntax/parse.h"
#include "syntax/print.h"

typedef struct OriginWalk {
    Arena *arena;
    Source *text;
} OriginWalk;

static void locate(const OriginWalk *walk, Span printed, Span original)
{
    if (printed.source && original.source) {
        source_add_origin(walk->arena, walk->text, printed.start, original, NULL);
    }
}

static void locate_block(const OriginWalk *walk, const BlockNode *printed,
                         const BlockNode *original)
{
    for (size_t i = 0; i < printed->statements.count && i < original->statements.count; i++) {
        locate(walk, printed->statements.items[i]->span, original->statements.items[i]->span);
    }
}

static void locate_items(const OriginWalk *walk, ItemList printed, ItemList original)
{
    for (size_t i = 0; i < printed.count && i < original.count; i++) {
        const Item *item = printed.items[i];
        const Item *model = original.items[i];
        locate(walk, item->span, model->head);
        if (item->kind == model->kind && item->kind >= ITEM_ENTRY && item->kind <= ITEM_EXIT) {
            locate_block(walk, &item->block, &model->block);
        }
        for (size_t j = 0; j < item->branches.count && j < model->branches.count; j++) {
            locate(walk, item->branches.items[j].span, model->branches.items[j].span);
            locate_block(walk, &item->branches.items[j].effect, &model->branches.items[j].effect);
        }
        locate_items(walk, item->items, model->items);
    }
}

Tree *import_as_source(Arena *arena, Diagnostics *diagnostics, const Tree *imported)
{
    const Span start = {imported->source, 0, 0};
    Buffer text = {0};
    print_tree(&text, imported);
    Diagnostics silent = {.arena = arena};
    Source *source =
        source_from_bytes(arena, &silent, imported->source->path, buffer_text(&text), text.length);
    buffer_free(&text);
    Tree *tree = source ? parse_file(arena, &silent, source) : NULL;
    if (!tree || silent.errors > 0) {
        report_error(diagnostics, start, "as a .fsm file, the machine would be refused: %s",
                     silent.records.items[0]->message);
        return NULL;
    }
    source_add_origin(arena, source, 0, start, NULL);
    locate_items(&(OriginWalk){arena, source}, tree->items, imported->items);
    return tree;
}
