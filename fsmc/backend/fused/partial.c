/* Runs the real walker on an instance that has no data. Effects are noted instead of run. A value
 * that is not known is a question: a run follows a script of answers, and stops taking notes at the
 * first question past its end. Each answer to that question is then explored by a further run. */
#include "backend/fused/partial.h"

#include "backend/fused/cost.h"

#include <setjmp.h>
#include <string.h>

/* Bounds the runs of one piece, and so the depth of recursion. */
enum { RUN_LIMIT = 2000 };

/* Reading a table takes no memory, and far less time than noting a move. */
enum { READS_TO_AN_EFFORT = 64 };

/* Marks a region whose state is unknown. No state contains it, so the walker passes over it, and a
 * history that copies it shows from where. */
#define UNKNOWN_REGION 0x80000000U
#define UNWRITTEN UINT32_MAX

typedef VECTOR(uint32_t) AnswerList;

typedef enum Piece { PIECE_SEARCH, PIECE_EXIT, PIECE_ENTRY, PIECE_REGION } Piece;

struct PartialRun {
    fsmrt_tables runtime;
    fsmrt_call call;
    uint8_t status;
    uint8_t waiting[QUEUE_KINDS];
    uint32_t *active;
    uint32_t *stored; /* the active states as the moves so far have left them in the instance */
    uint32_t *memory;
    bool *written;    /* by region: some move has stored it */
    bool *observing;  /* by effect: it reads which states are active */
    size_t *recaller; /* by place in the memory: its history's State.index */

    /* What to run. */
    Piece piece;
    const State *leaf;
    const State *domain;
    const fsmrt_row32 *row;
    const bool *stale;
    uint32_t trigger;
    ExitPart part;
    const StepNode *next;

    uint32_t script[RUN_LIMIT];
    size_t scripted;
    size_t runs;
    size_t reads;
    jmp_buf *escape; /* out of the walker, on giving up; NULL between pieces */

    /* What this run has found since its last scripted answer. */
    size_t asked;
    bool skips_effect;
    bool is_finished;
    VECTOR(StepNode) moves;
    StepNode question;
    AnswerList answers;
};

bool spend_effort(PartialEvaluator *evaluator, size_t effort)
{
    evaluator->effort += effort;
    evaluator->gave_up = evaluator->gave_up || evaluator->effort > evaluator->effort_limit;
    return !evaluator->gave_up;
}

/* Every loop of the walker reads the tables, so this ends a run whatever its answers were. */
static const fsmrt_tables *metered_tables(const fsmrt_call *call)
{
    PartialEvaluator *evaluator = call->self;
    PartialRun *run = evaluator->run;
    if (!spend_effort(evaluator, ++run->reads % READS_TO_AN_EFFORT == 0) && run->escape != NULL) {
        longjmp(*run->escape, 1);
    }
    return call->tables;
}

static unsigned remembered(const fsmrt_call *call, unsigned place);
static unsigned leaf_of(const fsmrt_call *call, unsigned index);

#define FSMRT_OWN(name) walker_##name
#define FSMRT_FEATURES FSMRT_HAS_EVERYTHING
#define FSMRT_TABLES metered_tables(call)
#define FSMRT_ID uint32_t
#define FSMRT_STATE_ROW fsmrt_state32
#define FSMRT_RULE_ROW fsmrt_row32
#define FSMRT_PLACE_ROW fsmrt_place32
#define FSMRT_HISTORY_ROW fsmrt_history32
#define FSMRT_REMEMBERED(place) remembered(call, place)
#define FSMRT_LEAF_OF(state) leaf_of(call, state)
#include "fsmrt_hierarchy.h"

const State *common_ancestor(const State *a, const State *b)
{
    while (!state_contains(a, b)) {
        a = a->parent;
    }
    return a;
}

bool can_coincide(const State *a, const State *b)
{
    const State *common = common_ancestor(a, b);
    return common == a || common == b || common->kind == STATE_PARALLEL;
}

static const State *state_at(const PartialEvaluator *evaluator, size_t index)
{
    return evaluator->tables->machine->states.items[index];
}

static void note(PartialEvaluator *evaluator, StepNode move)
{
    PartialRun *run = evaluator->run;
    evaluator->effort++;
    if (run->asked == run->scripted) {
        PUSH(evaluator->graph->arena, run->moves, move);
    }
}

static void store_region(PartialEvaluator *evaluator, uint32_t region)
{
    PartialRun *run = evaluator->run;
    run->stored[region] = run->active[region];
    run->written[region] = true;
    note(evaluator, (StepNode){STEP_STORE, ARRAY_ACTIVE, region, .value = run->active[region]});
}

/* The first region goes last, since a step table stores it and returns in one byte. */
static void store_active(PartialEvaluator *evaluator, const bool *stale)
{
    PartialRun *run = evaluator->run;
    evaluator->effort += evaluator->tables->extras.regions;
    for (uint32_t region = evaluator->tables->extras.regions; region-- > 0;) {
        if (run->stored[region] != run->active[region] ||
            (stale != NULL && stale[region] && !run->written[region])) {
            store_region(evaluator, region);
        }
    }
}

static void note_finish(PartialEvaluator *evaluator)
{
    PartialRun *run = evaluator->run;
    if (!run->is_finished && (run->status & FSMRT_STATUS_RUNNING) == 0) {
        run->is_finished = true;
        note(evaluator, (StepNode){.kind = STEP_FINISH});
    }
}

static void note_effect(fsmrt_call *call, unsigned id)
{
    PartialEvaluator *evaluator = call->self;
    PartialRun *run = evaluator->run;
    if (run->skips_effect) {
        return;
    }
    note_finish(evaluator);
    if (run->observing[id]) {
        store_active(evaluator, NULL);
    }
    note(evaluator, (StepNode){STEP_EFFECT, .value = id, .observes = run->observing[id]});
}

static void note_done(fsmrt_call *call, unsigned event)
{
    note(call->self, (StepNode){STEP_DONE, .value = event});
}

/* The answer from the script; past its end, the first of `answers`. */
static uint32_t ask(PartialEvaluator *evaluator, StepNode question, AnswerList answers)
{
    PartialRun *run = evaluator->run;
    const size_t place = run->asked++;
    if (place < run->scripted) {
        return run->script[place];
    }
    if (place == run->scripted) {
        run->question = question;
        run->answers = answers;
    }
    return answers.items[0];
}

static bool ask_whether(PartialEvaluator *evaluator, StepNodeKind kind, size_t subject)
{
    static uint32_t yes_or_no[] = {true, false};
    return ask(evaluator, (StepNode){kind, .value = (uint32_t)subject}, (AnswerList){yes_or_no, 2});
}

static bool is_active(PartialEvaluator *evaluator, const State *state)
{
    const State *leaf = evaluator->run->leaf;
    return state_contains(state, leaf) ||
           (can_coincide(state, leaf) && ask_whether(evaluator, STEP_IN, state->index));
}

static unsigned answer_guard(const fsmrt_call *call, unsigned id)
{
    PartialEvaluator *evaluator = call->self;
    const StateList held_by = evaluator->tables->guards.items[id].held_by;
    if (!ask_whether(evaluator, STEP_GUARD, id)) {
        return FSMRT_GUARD_FAILS;
    }
    bool held = held_by.count > 0;
    for (size_t i = 0; held && i < held_by.count; i++) {
        held = is_active(evaluator, held_by.items[i]);
    }
    return fsmrt_unless_held(true, held);
}

/* Whether a deep history can hold this state, given what it holds for the regions before. */
static bool fits_memory(const PartialEvaluator *evaluator, const State *parent,
                        const uint32_t *memory, const State *state)
{
    const Tables *tables = evaluator->tables;
    const State *outer = state;
    while (outer != parent && region_of(tables, outer) == region_of(tables, state)) {
        outer = outer->parent;
    }
    return outer == parent ||
           state_contains(
               outer,
               state_at(evaluator, memory[region_of(tables, outer) - region_of(tables, parent)]));
}

static unsigned remembered(const fsmrt_call *call, unsigned place)
{
    PartialEvaluator *evaluator = call->self;
    const Tables *tables = evaluator->tables;
    PartialRun *run = evaluator->run;
    const State *history = state_at(evaluator, run->recaller[place]);
    const State *parent = history->parent;
    const size_t first = tables->histories.items[tables->places.items[history->index].link].first;
    const bool is_deep = history->kind == STATE_DEEP_HISTORY;
    const bool is_edited = is_deep && evaluator->expects_saves;
    AnswerList answers = {0};
    /* A save that names only later regions of a parallel leaves the parallel itself in the first.
     */
    const bool may_hold_parent = is_edited && parent->kind == STATE_PARALLEL;
    for (size_t i = parent->index + !may_hold_parent; i <= parent->last; i++) {
        const State *state = state_at(evaluator, i);
        if (!state_is_history(state) &&
            region_of(tables, state) == region_of(tables, parent) + place - first &&
            (is_deep ? (is_edited || is_leaf(state)) &&
                           fits_memory(evaluator, parent, &run->memory[first], state)
                     : state->parent == parent)) {
            PUSH(evaluator->graph->arena, answers, (uint32_t)i);
        }
    }
    evaluator->effort += parent->last - parent->index;
    if (place == first || is_edited || answers.count == 0) {
        PUSH(evaluator->graph->arena, answers, 0);
    }
    run->memory[place] =
        ask(evaluator, (StepNode){STEP_SWITCH, ARRAY_MEMORY, .place = place}, answers);
    return run->memory[place];
}

/* The walker asks this only to see whether a region is in one of its own finals. The region's own
 * state stands for all other answers. */
static unsigned leaf_of(const fsmrt_call *call, unsigned index)
{
    PartialEvaluator *evaluator = call->self;
    const State *state = state_at(evaluator, index);
    const uint32_t region = (uint32_t)region_of(evaluator->tables, state);
    if (evaluator->run->active[region] < UNKNOWN_REGION) {
        return evaluator->run->active[region];
    }
    AnswerList answers = {0};
    PUSH(evaluator->graph->arena, answers, index);
    for (size_t i = 0; i < state->children.count; i++) {
        if (state->children.items[i]->kind == STATE_FINAL) {
            PUSH(evaluator->graph->arena, answers, (uint32_t)state->children.items[i]->index);
        }
    }
    return ask(evaluator, (StepNode){STEP_SWITCH, ARRAY_ACTIVE, region, .observes = true}, answers);
}

static void prepare_instance(PartialEvaluator *evaluator)
{
    const Tables *tables = evaluator->tables;
    PartialRun *run = evaluator->run;
    const bool knows_domain =
        run->piece == PIECE_ENTRY || (run->piece == PIECE_EXIT && run->part == EXIT_WHOLE);
    for (uint32_t region = 0; region < tables->extras.regions; region++) {
        const bool is_known = knows_domain && region >= region_of(tables, run->domain) &&
                              region < evaluator->regions_end[run->domain->index];
        run->active[region] = is_known ? 0 : UNKNOWN_REGION | region;
        run->written[region] = false;
        run->call.plan[region].goal = 0;
    }
    const State *deepest = run->piece == PIECE_ENTRY ? run->domain : run->leaf;
    run->active[region_of(tables, deepest)] = (uint32_t)deepest->index;
    memcpy(run->stored, run->active, tables->extras.regions * sizeof *run->active);
    for (size_t place = 0; place < tables->extras.memory_count; place++) {
        run->memory[place] = UNWRITTEN;
    }
    run->status = FSMRT_STATUS_CALM;
    run->is_finished = false;
    run->skips_effect = false;
    run->asked = 0;
    run->moves.items = NULL;
    run->moves.count = 0;
    evaluator->effort += tables->extras.regions + tables->extras.memory_count;
}

static const StepNode *run_search(PartialEvaluator *evaluator)
{
    PartialRun *run = evaluator->run;
    unsigned source = 0;
    const fsmrt_row32 *row =
        walker_search(&run->call, (unsigned)run->leaf->index, run->trigger, &source);
    evaluator->effort += rows_around(evaluator->tables, (StateList){&run->leaf, 1});
    if (row == NULL) {
        return graph_return(evaluator->graph, FSMRT_IGNORED);
    }
    return graph_add(evaluator->graph,
                     (StepNode){STEP_RETURN,
                                .place = (uint32_t)(row - evaluator->tables->rows.items),
                                .value = walker_defers(row) ? FSMRT_DEFERRED : FSMRT_HANDLED});
}

static void run_exit(PartialEvaluator *evaluator)
{
    PartialRun *run = evaluator->run;
    run->skips_effect = run->part == EXIT_HISTORY;
    walker_exit_inside(&run->call, (unsigned)run->domain->index);
    for (uint32_t place = 0;
         run->part != EXIT_STATES && place < evaluator->tables->extras.memory_count; place++) {
        const uint32_t value = run->memory[place];
        if (value != UNWRITTEN) {
            note(evaluator, (StepNode){value < UNKNOWN_REGION ? STEP_STORE : STEP_COPY,
                                       ARRAY_MEMORY, place, .value = value & ~UNKNOWN_REGION});
        }
    }
    if (run->part != EXIT_HISTORY && run->next->observes) {
        store_active(evaluator, NULL);
    }
}

static void run_entry(PartialEvaluator *evaluator)
{
    PartialRun *run = evaluator->run;
    if (run->row == NULL) {
        walker_take(&run->call, run->call.plan, 0);
    } else {
        run->skips_effect = true;
        walker_follow(&run->call, run->call.plan, run->row);
        run->skips_effect = false;
        walker_enter_goals(&run->call, run->call.plan);
    }
    note_finish(evaluator);
    store_active(evaluator, run->stale);
}

/* Returns where the piece goes on to, if it meets no new question. */
static const StepNode *run_once(PartialEvaluator *evaluator)
{
    PartialRun *run = evaluator->run;
    prepare_instance(evaluator);
    switch (run->piece) {
    case PIECE_SEARCH:
        return run_search(evaluator);
    case PIECE_EXIT:
        run_exit(evaluator);
        break;
    case PIECE_ENTRY:
        run_entry(evaluator);
        break;
    case PIECE_REGION:
        evaluator->effort += rows_around(evaluator->tables, (StateList){&run->leaf, 1});
        walker_run_region(&run->call, (unsigned)region_of(evaluator->tables, run->leaf),
                          run->trigger);
        break;
    }
    return run->next;
}

static const StepNode *explore(PartialEvaluator *evaluator, size_t scripted);

static const StepNode *explore_answers(PartialEvaluator *evaluator, size_t scripted)
{
    PartialRun *run = evaluator->run;
    StepNode question = run->question;
    const AnswerList answers = run->answers;
    for (size_t i = 0; i < answers.count; i++) {
        run->script[scripted] = answers.items[i];
        const StepNode *then = explore(evaluator, scripted + 1);
        if (question.kind != STEP_SWITCH) {
            *(i == 0 ? &question.next : &question.otherwise) = then;
        } else if (question.array == ARRAY_ACTIVE && i == 0) {
            question.otherwise = then;
        } else {
            PUSH(evaluator->graph->arena, question.cases, ((StepCase){answers.items[i], then}));
        }
    }
    return graph_add(evaluator->graph, question);
}

/* The graph of what follows the first `scripted` answers. */
static const StepNode *explore(PartialEvaluator *evaluator, size_t scripted)
{
    PartialRun *run = evaluator->run;
    if (++run->runs >= RUN_LIMIT) {
        longjmp(*run->escape, 1);
    }
    run->scripted = scripted;
    const StepNode *node = run_once(evaluator);
    StepNode *moves = run->moves.items;
    size_t count = run->moves.count;
    if (run->asked > scripted) {
        node = explore_answers(evaluator, scripted);
    }
    while (count-- > 0) {
        moves[count].next = node;
        node = graph_add(evaluator->graph, moves[count]);
    }
    return node;
}

static const StepNode *evaluate_piece(PartialEvaluator *evaluator, Piece piece,
                                      const StepNode *next)
{
    jmp_buf escape;
    evaluator->run->piece = piece;
    evaluator->run->next = next;
    evaluator->run->runs = 0;
    if (!evaluator->gave_up) {
        evaluator->run->escape = &escape;
        if (setjmp(escape) == 0) {
            const StepNode *node = explore(evaluator, 0);
            evaluator->run->escape = NULL;
            return node;
        }
    }
    evaluator->run->escape = NULL;
    evaluator->gave_up = true;
    return graph_add(evaluator->graph, (StepNode){.kind = STEP_UNKNOWN});
}

const StepNode *evaluate_search(PartialEvaluator *evaluator, const State *leaf, uint32_t trigger)
{
    evaluator->run->leaf = leaf;
    evaluator->run->trigger = trigger;
    return evaluate_piece(evaluator, PIECE_SEARCH, NULL);
}

size_t evaluate_admit(PartialEvaluator *evaluator, fsmrt_plan *plan, size_t count, size_t row)
{
    const Tables *tables = evaluator->tables;
    return walker_admit(&evaluator->run->call, plan, (unsigned)count, &tables->rows.items[row],
                        (unsigned)tables->origins.items[row].state->index);
}

const StepNode *evaluate_exit(PartialEvaluator *evaluator, const State *domain, const State *leaf,
                              ExitPart part, const StepNode *next)
{
    assert(state_contains(domain, leaf));
    evaluator->run->domain = domain;
    evaluator->run->leaf = leaf;
    evaluator->run->part = part;
    return evaluate_piece(evaluator, PIECE_EXIT, next);
}

const StepNode *evaluate_entry(PartialEvaluator *evaluator, const fsmrt_row32 *row,
                               const bool *stale, const StepNode *next)
{
    evaluator->run->row = row;
    evaluator->run->domain = state_at(evaluator, row != NULL ? row->domain : 0);
    evaluator->run->stale = stale;
    return evaluate_piece(evaluator, PIECE_ENTRY, next);
}

const StepNode *evaluate_region(PartialEvaluator *evaluator, const State *leaf, uint32_t trigger,
                                const StepNode *next)
{
    evaluator->run->leaf = leaf;
    evaluator->run->trigger = trigger;
    return evaluate_piece(evaluator, PIECE_REGION, next);
}

const StepNode *evaluate_effect(PartialEvaluator *evaluator, uint32_t effect, const StepNode *next)
{
    const StepNode node = {STEP_EFFECT, .value = effect, .next = next,
                           .observes = evaluator->run->observing[effect]};
    return effect == 0 ? next : graph_add(evaluator->graph, node);
}

static size_t *find_regions_ends(Arena *arena, const Tables *tables)
{
    const StateList states = tables->machine->states;
    size_t *ends = NEW_ARRAY(arena, size_t, states.count);
    for (size_t i = states.count; i-- > 0;) {
        const State *state = states.items[i];
        const size_t own = region_of(tables, state) + 1;
        ends[i] = ends[i] > own ? ends[i] : own;
        if (i > 0 && ends[i] > ends[state->parent->index]) {
            ends[state->parent->index] = ends[i];
        }
    }
    return ends;
}

PartialEvaluator *new_partial_evaluator(StepGraph *graph, const Tables *tables)
{
    Arena *arena = graph->arena;
    PartialEvaluator *evaluator = NEW(arena, PartialEvaluator);
    PartialRun *run = NEW(arena, PartialRun);
    *evaluator = (PartialEvaluator){.tables = tables,
                                    .graph = graph,
                                    .regions_end = find_regions_ends(arena, tables),
                                    .run = run};
    run->runtime = tables->runtime;
    run->runtime.guard = answer_guard;
    run->runtime.effect = note_effect;
    run->runtime.done = note_done;
    run->runtime.event_size = sizeof(uint32_t);
    run->call = interpret_new_call(arena, &run->runtime, evaluator, &run->status, run->waiting);
    run->active = run->call.active;
    run->memory = run->call.memory;
    run->stored = NEW_ARRAY(arena, uint32_t, tables->extras.regions);
    run->written = NEW_ARRAY(arena, bool, tables->extras.regions);

    run->observing = NEW_ARRAY(arena, bool, tables->effects.count);
    for (size_t id = 1; id < tables->effects.count; id++) {
        run->observing[id] = effect_cost(&tables->effects.items[id]).reads_active;
    }
    run->recaller = NEW_ARRAY(arena, size_t, tables->extras.memory_count);
    for (size_t i = 0; i < tables->histories.count; i++) {
        const fsmrt_history32 *history = &tables->histories.items[i];
        for (size_t place = 0; place < history->count; place++) {
            run->recaller[history->first + place] = history->state;
        }
    }
    return evaluator;
}
