/* Runs the importer's passes, and puts the machine together: declarations first, then members. */
#include "import/scxml/chart.h"

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"

static void append_items(ScxmlChart *chart, Item *machine, ItemList items)
{
    for (size_t i = 0; i < items.count; i++) {
        PUSH(chart->arena, machine->items, items.items[i]);
    }
}

/* SCXML's queues have no end. Room for every place that adds to one is enough unless one of them
 * runs again before its event is handled, and then the machine reports an overflow. */
static void declare_settings(ScxmlChart *chart, Item *machine)
{
    Span span = machine->head;
    if (chart->needs_microseconds) {
        PUSH(chart->arena, machine->items, build_microsecond_clock(chart->builder, span));
    }
    size_t places = chart->raises > chart->sends ? chart->raises : chart->sends;
    if (places <= DEFAULT_QUEUE_SIZE) {
        return;
    }
    if (places > QUEUE_LIMIT) {
        report_loss(chart->diagnostics, "queue-size", span,
                    "%zu places queue an event, but at most %d events can wait at once", places,
                    QUEUE_LIMIT);
    }
    Item *queue = build_item(chart->builder, ITEM_QUEUE, NULL, span);
    queue->value =
        build_integer(chart->builder, places > QUEUE_LIMIT ? QUEUE_LIMIT : (int64_t)places, span);
    PUSH(chart->arena, machine->items, queue);
}

static void declare_events(ScxmlChart *chart, Item *machine)
{
    const Item *previous = NULL;
    for (size_t i = 0; i < chart->events.count; i++) {
        const ScxmlEvent *event = chart->events.items[i];
        if (event->action && !event->delayed.count && !event->is_raised && !event->is_from_host) {
            continue;
        }
        Item *item =
            build_named_item(chart->builder, ITEM_EVENT, event->name, event->id, event->span);
        item->continues = previous && !previous->doc && !item->doc;
        PUSH(chart->arena, machine->items, item);
        previous = item;
    }
}

/* What SCXML does as it loads a document: it gives data their values, then runs the scripts. */
static Item *translate_loading(ScxmlChart *chart, Item *vars)
{
    const ScxmlState *root = chart->states.items[0];
    Item *entry = build_item(chart->builder, ITEM_ENTRY, NULL, root->element->tag);
    entry->block.span = entry->span;
    declare_data(chart, vars, &entry->block);
    for (size_t i = 0; i < root->element->children.count; i++) {
        const XmlElement *child = root->element->children.items[i];
        if (!xml_is(child, "script")) {
            continue;
        }
        StatementNode *call = translate_script(chart, (ScxmlSite){child, root});
        call->comment = build_comment(chart->builder, child->comment);
        PUSH(chart->arena, entry->block.statements, call);
    }
    return entry;
}

static Item *translate_machine(ScxmlChart *chart, const XmlElement *root,
                               const ImportOptions *options)
{
    const char *id = xml_attribute(root, "name");
    const char *name =
        name_claim(chart->arena, &(NameScope){.kind = NAME_MACHINE}, id ? id : options->name);
    Item *machine = build_named_item(chart->builder, ITEM_MACHINE, name, id, root->tag);
    machine->comment = build_comment(chart->builder, root->comment);

    Item vars = {0};
    Item members = {0};
    Item *loading = translate_loading(chart, &vars);
    translate_outputs(chart, &members);
    translate_members(chart, chart->states.items[0], &members);

    declare_settings(chart, machine);
    append_items(chart, machine, vars.items);
    declare_events(chart, machine);
    append_items(chart, machine, chart->stand_ins.items);
    if (loading->block.statements.count) {
        PUSH(chart->arena, machine->items, loading);
    }
    append_items(chart, machine, members.items);
    return machine;
}

Tree *scxml_import(Arena *arena, Diagnostics *diagnostics, const Source *source,
                   const ImportOptions *options)
{
    const XmlElement *root = xml_read(arena, diagnostics, source, SCXML_NAMESPACE);
    if (root) {
        schema_check(arena, diagnostics, root);
    }
    if (!root || diagnostics->errors) {
        return NULL;
    }

    TreeBuilder builder = {.arena = arena, .diagnostics = diagnostics};
    ScxmlChart chart = {.arena = arena,
                        .diagnostics = diagnostics,
                        .builder = &builder,
                        .sends_as_actions = options->sends_as_actions,
                        .stand_ins = stand_ins_new(&builder)};
    survey_document(&chart, root, options);
    if (diagnostics->errors) {
        return NULL;
    }
    Item *machine = translate_machine(&chart, root, options);
    if (!builder_has_room(&builder, root->tag) || diagnostics->errors) {
        return NULL;
    }
    check_pending_sends(&chart);
    check_undefined_data(&chart);
    check_hasty_invokes(&chart);

    Tree *tree = NEW(arena, Tree);
    tree->source = source;
    PUSH(arena, tree->items, machine);
    return tree;
}
