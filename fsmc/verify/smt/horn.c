/* Finds the locations, breadth first, and writes a clause for each path of each move from each. */
#include "verify/smt/symbolic.h"

#include "analysis/walk.h"
#include "base/buffer.h"

/* Beyond this the formulas would be too large for the solver to be of use. */
enum { TERM_LIMIT = 500000 };

typedef struct Encoder {
    Mover mover;
    Arena *arena;
    Map locations; /* by their control */
    bool *is_mask; /* by Field.index: the var is passed as one condition for each bit */
    size_t paths;
} Encoder;

/* Where the mover holds one of the values that a location remembers. */
typedef struct Register {
    Term **place;
    const char *name;
    bool is_condition;
    Interval bounds;
    bool is_mask;
} Register;

typedef VECTOR(Register) RegisterList;

static bool is_bitwise(const Expr *expr)
{
    return expr->kind == EXPR_BINARY &&
           (expr->op == OPERATOR_BIT_AND || expr->op == OPERATOR_BIT_OR ||
            expr->op == OPERATOR_BIT_XOR);
}

/* Whether the expression is the var, changed only by bitwise operators and shifts. */
static bool has_bits_of(const Expr *expr, const Field *var)
{
    if (expr->kind == EXPR_FIELD) {
        return expr->field == var;
    }
    const bool shifts = expr->kind == EXPR_BINARY &&
                        (expr->op == OPERATOR_SHIFT_LEFT || expr->op == OPERATOR_SHIFT_RIGHT);
    return ((shifts || is_bitwise(expr) || expr->kind == EXPR_CLAMP) &&
            has_bits_of(expr->operands.items[0], var)) ||
           (is_bitwise(expr) && has_bits_of(expr->operands.items[1], var));
}

typedef struct MaskFinder {
    Walker walker;
    bool *is_mask;
} MaskFinder;

static void note_mask(Walker *walker, const Statement *statement)
{
    if (statement->kind == STATEMENT_ASSIGN && statement->field->slot.type->kind == TYPE_INTEGER &&
        has_bits_of(statement->value, statement->field)) {
        const Interval range = interval_of_slot(&statement->field->slot);
        ((MaskFinder *)walker)->is_mask[statement->field->index] =
            range.low == 0 && (range.high & (range.high + 1)) == 0;
    }
}

static Register slot_register(Term **place, const char *name, const Slot *slot)
{
    const Interval range = interval_of_slot(slot);
    return (Register){place, name, slot->type->kind == TYPE_BOOL,
                      slot->type->kind == TYPE_FLOAT ? float_codes(range) : range, false};
}

static SymbolicEvent *deferred_at(const Executor *executor, size_t place)
{
    return (void *)fsmrt_queued(&executor->call, executor->slice->tables->extras.deferred_queue,
                                (unsigned)place);
}

static size_t deferred_count(const Executor *executor)
{
    const uint8_t queue = executor->slice->tables->extras.deferred_queue;
    return queue == FSMRT_NO_QUEUE ? 0 : executor->waiting[queue];
}

static void list_time_registers(Encoder *encoder, Arena *arena, RegisterList *list)
{
    Mover *mover = &encoder->mover;
    Executor *executor = &mover->executor;
    for (size_t i = 0; i < executor->runtime.timers; i++) {
        if (executor->call.running[i]) {
            const Interval left = {i < executor->runtime.firing_timers ? 1 : 0,
                                   executor->slice->longest[i]};
            PUSH(arena, *list,
                 ((Register){&executor->left[i], arena_printf(arena, "timer %zu", i),
                             .bounds = left}));
        }
    }
    for (size_t i = 0; i < executor->slice->tables->stopwatches.count; i++) {
        PUSH(arena, *list,
             ((Register){&executor->stopwatches[i], arena_printf(arena, "stopwatch %zu", i),
                         .bounds = {0, UINT32_MAX}}));
    }
    if (mover->clock) {
        PUSH(arena, *list, ((Register){&mover->clock, "clock", .bounds = {-1, mover->deadline}}));
    }
    if (mover->in_tick && mover->tick_so_far) {
        PUSH(arena, *list,
             ((Register){&mover->tick_so_far, "tick so far",
                         .bounds = {0, host_tick_from(mover->host, UINT32_MAX)}}));
    }
}

/* What the mover's present control needs remembered, but for the inputs of a tick. */
static RegisterList list_registers(Encoder *encoder, Arena *arena)
{
    Executor *executor = &encoder->mover.executor;
    const Machine *machine = executor->machine;
    const Cone *cone = executor->slice->cone;
    RegisterList list = {0};
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (cone->vars[i]) {
            Register var = slot_register(&executor->vars[i], arena_printf(arena, "var %zu", i),
                                         &machine->fields.items[i]->slot);
            var.is_mask = encoder->is_mask[i];
            PUSH(arena, list, var);
        }
    }
    list_time_registers(encoder, arena, &list);
    for (size_t place = 0; place < deferred_count(executor); place++) {
        const SymbolicEvent *event = deferred_at(executor, place);
        for (size_t i = 0; i < executor->slice->unknowns.count; i++) {
            const Unknown *unknown = executor->slice->unknowns.items[i];
            if (unknown->event && unknown->event->index == event->id) {
                PUSH(arena, list,
                     slot_register(&event->arguments[unknown->parameter],
                                   arena_printf(arena, "deferred %zu %zu", place, i),
                                   &unknown->event->parameters.items[unknown->parameter]));
            }
        }
    }
    return list;
}

/* Inputs stay as they are for a whole tick, so they are passed on as the same variables. */
static void add_inputs(Encoder *encoder, TermList *terms)
{
    Executor *executor = &encoder->mover.executor;
    for (size_t i = 0; encoder->mover.in_tick && i < executor->slice->unknowns.count; i++) {
        const Unknown *unknown = executor->slice->unknowns.items[i];
        if (unknown->lifetime == LASTS_FOR_CALL && unknown->kind != UNKNOWN_PARAMETER) {
            Term *input = executor_unknown(executor, unknown);
            PUSH(encoder->arena, *terms, input);
        }
    }
}

static void note_time_parameters(const Mover *mover)
{
    const Executor *executor = &mover->executor;
    for (size_t i = 0; i < executor->runtime.timers; i++) {
        if (executor->call.running[i]) {
            executor->system->timers[i] = executor->left[i];
        }
    }
    if (mover->in_tick) {
        executor->system->tick_so_far = mover->tick_so_far;
    }
}

/* Fills the registers with variables, and returns those. */
static TermList load_parameters(Encoder *encoder)
{
    Terms *terms = encoder->mover.executor.terms;
    Arena scratch = {0};
    const RegisterList registers = list_registers(encoder, &scratch);
    TermList parameters = {0};
    for (const Register *it = registers.items; it < registers.items + registers.count; it++) {
        if (!it->is_mask) {
            *it->place = term_variable(terms, it->is_condition, it->bounds, "%s", it->name);
            PUSH(encoder->arena, parameters, *it->place);
            continue;
        }
        TermList bits = {0};
        while (it->bounds.high >> bits.count != 0) {
            Term *bit =
                term_variable(terms, true, (Interval){0, 1}, "%s.%zu", it->name, bits.count);
            PUSH(&scratch, bits, bit);
            PUSH(encoder->arena, parameters, bit);
        }
        PUSH(&scratch, bits, term_truth(terms, false));
        *it->place = term_bits(terms, bits);
    }
    add_inputs(encoder, &parameters);
    note_time_parameters(&encoder->mover);
    arena_free(&scratch);
    return parameters;
}

static TermList collect_arguments(Encoder *encoder)
{
    Arena scratch = {0};
    const RegisterList registers = list_registers(encoder, &scratch);
    TermList arguments = {0};
    for (const Register *it = registers.items; it < registers.items + registers.count; it++) {
        if (!it->is_mask) {
            PUSH(encoder->arena, arguments, *it->place);
        }
        for (size_t i = 0; it->is_mask && it->bounds.high >> i != 0; i++) {
            Term *bit = integer_bit(encoder->mover.executor.terms, *it->place, i);
            PUSH(encoder->arena, arguments, bit);
        }
    }
    add_inputs(encoder, &arguments);
    arena_free(&scratch);
    return arguments;
}

static void *copy_of(Arena *arena, const void *items, size_t count, size_t size)
{
    return memcpy(arena_allocate(arena, count, size), items, count * size);
}

/* The mover's control, with no parameters. */
static Location *save_control(const Encoder *encoder)
{
    const Executor *executor = &encoder->mover.executor;
    const fsmrt_extras *extras = &executor->slice->tables->extras;
    const fsmrt_call *call = &executor->call;
    Arena *arena = encoder->arena;
    Location *location = NEW(arena, Location);
    *location = (Location){
        .in_tick = encoder->mover.in_tick,
        .status = executor->status,
        .active = copy_of(arena, call->active, extras->regions, sizeof(uint32_t)),
        .memory = copy_of(arena, call->memory, extras->memory_count, sizeof(uint32_t)),
        .running = copy_of(arena, call->running, executor->runtime.timers, sizeof(bool))};
    for (size_t i = 0; i < deferred_count(executor); i++) {
        PUSH(arena, location->deferred, deferred_at(executor, i)->id);
    }
    return location;
}

static void restore_control(Encoder *encoder, const Location *location)
{
    Executor *executor = &encoder->mover.executor;
    const fsmrt_extras *extras = &executor->slice->tables->extras;
    encoder->mover.in_tick = location->in_tick;
    executor->status = location->status;
    memcpy(executor->call.active, location->active, extras->regions * sizeof(uint32_t));
    memcpy(executor->call.memory, location->memory, extras->memory_count * sizeof(uint32_t));
    for (size_t i = 0; i < executor->runtime.timers; i++) {
        const bool fires = location->running[i] && i < executor->runtime.firing_timers;
        executor->call.running[i] = location->running[i];
        executor->call.left[i] = fires ? STRETCH_NOT_DUE : 0;
    }
    memset(executor->waiting, 0, sizeof executor->waiting);
    for (size_t i = 0; i < location->deferred.count; i++) {
        const Event *event = executor->machine->events.items[location->deferred.items[i]];
        const SymbolicEvent kept = {location->deferred.items[i],
                                    NEW_ARRAY(encoder->arena, Term *, event->parameters.count)};
        *deferred_at(executor, executor->waiting[extras->deferred_queue]++) = kept;
    }
}

/* The location at which the mover is. */
static const Location *find_location(Encoder *encoder)
{
    const Executor *executor = &encoder->mover.executor;
    const fsmrt_extras *extras = &executor->slice->tables->extras;
    Buffer key = {0};
    buffer_printf(&key, "%d %d", (int)encoder->mover.in_tick, (int)executor->status);
    for (size_t i = 0; i < extras->regions; i++) {
        buffer_printf(&key, " %lu", (unsigned long)((const uint32_t *)executor->call.active)[i]);
    }
    for (size_t i = 0; i < extras->memory_count; i++) {
        buffer_printf(&key, " %lu", (unsigned long)((const uint32_t *)executor->call.memory)[i]);
    }
    for (size_t i = 0; i < executor->runtime.timers; i++) {
        buffer_add_char(&key, executor->call.running[i] ? '+' : '-');
    }
    for (size_t i = 0; i < deferred_count(executor); i++) {
        buffer_printf(&key, " %lu", (unsigned long)deferred_at(executor, i)->id);
    }
    Location *location = map_get(&encoder->locations, buffer_text(&key));
    if (!location) {
        location = save_control(encoder);
        location->index = executor->system->locations.count;
        PUSH(encoder->arena, executor->system->locations, location);
        map_put(&encoder->locations, encoder->arena, buffer_finish(&key, encoder->arena), location);
    }
    buffer_free(&key);
    return location;
}

static void add_clause(Encoder *encoder, HornClause clause, Term *condition)
{
    Executor *executor = &encoder->mover.executor;
    clause.condition = term_and(executor->terms, executor->path.condition, condition);
    clause.own_condition = condition;
    clause.choices = executor->choices;
    if (!term_is(clause.condition, false)) {
        PUSH(encoder->arena, executor->system->clauses, clause);
    }
}

bool horn_changes_nothing(const HornClause *clause)
{
    bool same = clause->to && clause->from == clause->to &&
                clause->arguments.count == clause->from->parameters.count;
    for (size_t i = 0; same && i < clause->arguments.count; i++) {
        same = clause->arguments.items[i] == clause->from->parameters.items[i];
    }
    return same;
}

static void add_clauses(Encoder *encoder, const Location *from, HornMove move)
{
    Executor *executor = &encoder->mover.executor;
    Term *always = term_truth(executor->terms, true);
    HornClause clause = {.from = from, .head = HEAD_BROKEN, .move = move};
    if (executor->path.is_cut) {
        clause.head = encoder->mover.goal.kind == CLAIM_NO_RUNAWAY ? HEAD_BROKEN : HEAD_UNCOVERED;
        add_clause(encoder, clause, always);
        return;
    }
    add_clause(encoder, clause, executor->broken);
    if (move.kind != HORN_LOOK && !term_is(executor->path.condition, false) &&
        !term_is(executor->broken, true)) {
        clause.head = HEAD_LOCATION;
        clause.to = find_location(encoder);
        clause.arguments = collect_arguments(encoder);
        if (!horn_changes_nothing(&clause)) {
            add_clause(encoder, clause, always);
        }
    }
}

/* `control` is that of `from`, or for the start that of a new instance. */
static bool encode_move(Encoder *encoder, Location *control, HornMove move)
{
    Executor *executor = &encoder->mover.executor;
    do {
        if (++encoder->paths > encoder->mover.goal.most_paths ||
            executor->terms->all.count > TERM_LIMIT) {
            return false;
        }
        executor->choices = (HornChoiceList){0};
        restore_control(encoder, control);
        control->parameters = load_parameters(encoder);
        mover_run(&encoder->mover, move);
        add_clauses(encoder, move.kind == HORN_START ? NULL : control, move);
    } while (path_next(&executor->path));
    return true;
}

static bool encode_location(Encoder *encoder, Location *location)
{
    const Executor *executor = &encoder->mover.executor;
    const EventList events = executor->machine->events;
    bool fits = encode_move(encoder, location, (HornMove){.kind = HORN_STRETCH});
    if (location->in_tick) {
        return fits;
    }
    if (encoder->mover.looks) {
        fits = fits && encode_move(encoder, location, (HornMove){.kind = HORN_LOOK});
    }
    /* All events that no state hears do the same, which is to let the machine settle. */
    bool needs_unheard = true;
    for (size_t i = 0; fits && i < events.count; i++) {
        const bool heard = executor->slice->cone->heard[i];
        if (!events.items[i]->is_private && (heard || needs_unheard)) {
            fits = encode_move(encoder, location, (HornMove){HORN_SEND, events.items[i]});
            needs_unheard = needs_unheard && heard;
        }
    }
    return fits;
}

HornSystem *horn_encode(Arena *arena, const Slice *slice, HornGoal goal, HostTicks host)
{
    assert(slice->precision == PRECISION_SCRIPTED || slice->precision == PRECISION_VOLATILE);
    const Machine *machine = slice->tables->machine;
    HornSystem *system = NEW(arena, HornSystem);
    system->terms = NEW(arena, Terms);
    *system->terms = (Terms){.arena = arena, .is_refining = goal.is_refining};
    system->timers = NEW_ARRAY(arena, Term *, slice->tables->runtime.timers);
    Encoder encoder = {.arena = arena, .is_mask = NEW_ARRAY(arena, bool, machine->fields.count)};
    mover_init(&encoder.mover, system, slice, goal, host);
    MaskFinder finder = {{.statement = note_mask}, encoder.is_mask};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&finder.walker, machine->states.items[i]);
    }
    bool fits = encode_move(&encoder, save_control(&encoder), (HornMove){.kind = HORN_START});
    for (size_t i = 0; fits && i < system->locations.count; i++) {
        fits = encode_location(&encoder, system->locations.items[i]);
    }
    return fits ? system : NULL;
}
