/* Runs the model's passes over a file, and answers questions about the machine that they made. */
#include "model/builder.h"

static Builder new_builder(Arena *arena, Diagnostics *diagnostics, Budget *budget, Scope *files)
{
    Machine *machine = NEW(arena, Machine);
    machine->clock_us = DEFAULT_CLOCK_US;
    machine->queue_size = DEFAULT_QUEUE_SIZE;
    machine->scopes = NEW(arena, Scopes);
    machine->scopes->files = files;
    return (Builder){.arena = arena,
                     .diagnostics = diagnostics,
                     .machine = machine,
                     .scopes = machine->scopes,
                     .budget = budget};
}

static const Item *find_machine(Builder *builder, const Tree *tree)
{
    const Site site = {.builder = builder};
    const Item *machine = NULL;
    for (size_t i = 0; i < tree->items.count; i++) {
        const Item *item = tree->items.items[i];
        if (item->kind == ITEM_MACHINE && machine == NULL) {
            machine = item;
        } else if (item->kind == ITEM_MACHINE) {
            refuse(&site, item->head, "a file holds at most one machine");
            report_note(builder->diagnostics, machine->head, "the first one is here");
        }
    }
    return machine;
}

static void build(Builder *builder, const Item *machine, const ModelOptions *options)
{
    if (machine != NULL) {
        expand_machine(builder, machine);
        assign_short_names(builder);
    }
    apply_overrides(builder, options);
    resolve_declarations(builder);
    check_members(builder);
    finish_errors(builder);
    list_entities(builder);
    arena_free(&builder->scratch);
}

/* Checks a submachine that nothing uses, in a machine made for the purpose. Its parameters and the
 * names that it does not declare could mean anything, so they go unchecked. */
static void check_alone(const Builder *outer, const Item *submachine)
{
    Item use = {.kind = ITEM_STATE,
                .head = submachine->head,
                .name = submachine->name,
                .submachine = {.text = submachine->name.text}};
    Item *items[] = {&use};
    const Item machine = {.kind = ITEM_MACHINE, .name = submachine->name, .items = {items, 1}};
    Builder builder =
        new_builder(outer->arena, outer->diagnostics, outer->budget, outer->scopes->files);
    builder.model = outer->model;
    builder.has_holes = outer->has_holes;
    builder.names_may_be_missing = true;
    builder.clock_is_unknown = true;
    build(&builder, &machine, &(ModelOptions){0});
}

static void check_unused_submachines(const Builder *builder, const Tree *tree)
{
    const SymbolList *symbols = &builder->scopes->files->symbols;
    for (size_t i = 0; i < symbols->count && !builder->budget->exhausted; i++) {
        const Symbol *symbol = symbols->items[i];
        if (symbol->space == NAMES_SUBMACHINE && !symbol->used &&
            symbol->name.span.source == tree->source) {
            check_alone(builder, symbol->item);
        }
    }
}

Model model_build(Arena *arena, Diagnostics *diagnostics, const Tree *tree,
                  const ModelOptions *options)
{
    Model model = {0};
    Budget budget = {0};
    Builder builder = new_builder(arena, diagnostics, &budget, NEW(arena, Scope));
    builder.model = options->lists_references ? &model : NULL;
    builder.has_holes = builder.names_may_be_missing = tree->partial;
    const FileList files = read_imports(&builder, tree, options);
    for (size_t i = 0; i < files.count; i++) {
        declare_file(&builder, files.items[i]);
    }
    const Item *machine = find_machine(&builder, tree);
    builder.clock_is_unknown = machine == NULL || tree->partial;
    build(&builder, machine, options);
    take_code(&builder, files);
    list_declarations(&builder);
    check_unused_submachines(&builder, tree);
    list_machines(&builder, files);
    sort_references(&builder);
    model.machine = machine != NULL ? builder.machine : NULL;
    return model;
}

/* Stands at the machine's own level, and works on a copy, so that the machine stays as it is. */
typedef struct Outsider {
    Machine machine;
    Budget budget;
    Builder builder;
} Outsider;

static Site stand_outside(Outsider *outsider, Arena *arena, Diagnostics *diagnostics,
                          const Machine *machine)
{
    outsider->machine = *machine;
    outsider->budget = (Budget){0};
    outsider->builder = (Builder){.arena = arena,
                                  .diagnostics = diagnostics,
                                  .machine = &outsider->machine,
                                  .scopes = machine->scopes,
                                  .budget = &outsider->budget,
                                  .for_script = true};
    return (Site){.builder = &outsider->builder,
                  .scope = machine->scopes->machine,
                  .state = machine->scopes->machine->state,
                  .no_random = "a script"};
}

const State *model_find_state(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path)
{
    Outsider outsider;
    const Site site = stand_outside(&outsider, arena, diagnostics, machine);
    const StateDraft *draft = find_state(&site, path, path->names.count);
    return draft != NULL ? &draft->state : NULL;
}

const Event *model_find_event(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path)
{
    Outsider outsider;
    const Site site = stand_outside(&outsider, arena, diagnostics, machine);
    return find_event(&site, path);
}

const Field *model_find_field(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path)
{
    Outsider outsider;
    const Site site = stand_outside(&outsider, arena, diagnostics, machine);
    const Symbol *symbol = find_symbol(&site, NAMES_VALUE, path);
    if (symbol != NULL && symbol->connection != NULL) {
        refuse(&site, path->span, "'%s' is connected, so it is not the host's to set",
               symbol->name.text);
        report_note(diagnostics, symbol->connection->value->head, "its value comes from here");
    } else if (symbol != NULL && symbol->field == NULL) {
        refuse(&site, path->span, "'%s' is %s, not a var or an input", symbol->name.text,
               describe_symbol(symbol));
    }
    return symbol != NULL ? symbol->field : NULL;
}

const Function *model_find_function(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                    const Path *path)
{
    Outsider outsider;
    const Site site = stand_outside(&outsider, arena, diagnostics, machine);
    const Name name = {path_text(arena, path, path->names.count), path->span};
    const Symbol *symbol = map_get(&machine->scopes->functions, name.text);
    if (symbol == NULL) {
        report_unknown_host_function(&site, name);
    }
    return symbol != NULL ? symbol->function : NULL;
}

const Expr *model_check_expression(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                   const ExprNode *node, const Slot *destination)
{
    Outsider outsider;
    const Site site = stand_outside(&outsider, arena, diagnostics, machine);
    const Expr *expr = check_expression(&site, node);
    if (destination != NULL &&
        (destination->type->kind != TYPE_OPAQUE || expr->type->kind != TYPE_INTEGER)) {
        Slot *slot = NEW(arena, Slot);
        *slot = *destination;
        expr = store(&site, expr, slot);
    }
    return has_failed(expr) ? NULL : expr;
}
