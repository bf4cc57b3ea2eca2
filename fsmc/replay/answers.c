/* A machine may ask a query any number of times, and generated C asks less often than the simulator
 * does. So a log has only the changes of answer, each with how often the target had asked. Nearly
 * all come at the first ask after an action or in a call, which is the same moment for both. For
 * the rest, the call is tried out: asks are matched by their arguments, and where those are equal,
 * the counts near the target's are tried until the call ends as it did there. */
#include "replay/answers.h"

static const int shifts[] = {0, 1, -1, 2, 3, -2};
/* The changes whose shifts vary independently. Any later ones share the last one's. */
enum { FREE_CHANGES = 3, LOOK_BACK = 64 };

typedef struct Change {
    const LoggedAnswer *answer;
    const struct Change *earlier; /* of the same function */
    const struct Change *later;
    size_t rank; /* among the changes that only a count can place */
} Change;

typedef struct Oracle {
    PlayerHost host;
    const AnswerProblem *problem;
    Change *firsts;         /* by Function.index: the carried answer */
    const Change **current; /* by Function.index */
    size_t attempt;
    ScriptCommandList commands;
} Oracle;

static uint32_t key_of(const Function *function, const Value *arguments)
{
    uint32_t hash = 0;
    for (size_t i = 0; function->result && i < function->parameters.count; i++) {
        const Type *type = function->parameters.items[i].type;
        hash = is_logged(type) ? fsmrt_log_mix(hash, logged_bits(type, arguments[i])) : hash;
    }
    return fsmrt_log_key(hash);
}

static bool is_due(const Oracle *oracle, const Change *change, Cue now)
{
    size_t digits = oracle->attempt;
    for (size_t i = 0; i < change->rank && i + 1 < FREE_CHANGES; i++) {
        digits /= COUNT_OF(shifts);
    }
    return change->answer->asks == 0 ||
           (int64_t)now.asks >= (int64_t)change->answer->asks + shifts[digits % COUNT_OF(shifts)];
}

/* The change that answers this ask. `*current` moves on to it, unless it lies in the past. */
static const Change *match(const Oracle *oracle, const Change **current, uint32_t key, Cue now)
{
    while ((*current)->later && (*current)->later->answer->actions < now.actions) {
        *current = (*current)->later;
    }
    const bool is_same = (*current)->answer->key == key;
    const Change *next = (*current)->later;
    if (next && next->answer->actions == now.actions && next->answer->key == key &&
        (!is_same || is_due(oracle, next, now))) {
        return *current = next;
    }
    const Change *past = *current;
    for (size_t i = 0; past && i < LOOK_BACK; i++, past = past->earlier) {
        if (past->answer->key == key) {
            return past;
        }
    }
    for (size_t i = 0; next && next->answer->actions == now.actions && i < LOOK_BACK;
         i++, next = next->later) {
        if (next->answer->key == key) {
            return *current = next;
        }
    }
    return *current;
}

static void add_command(Oracle *oracle, const LoggedAnswer *answer, Cue cue)
{
    const AnswerProblem *problem = oracle->problem;
    const bool is_cued = cue.actions > 0 || cue.asks > 0;
    PUSH(problem->arena, oracle->commands,
         answer_command(problem->arena, problem->player->instance.tables->machine, answer->function,
                        answer->value, is_cued ? &cue : NULL));
}

static void answer_ask(PlayerHost *host, Player *trial, const Function *function,
                       const Value *arguments, Cue now)
{
    Oracle *oracle = (Oracle *)host;
    const Change **current = &oracle->current[function->index];
    const LoggedAnswer *answer =
        (*current)->answer->function
            ? match(oracle, current, key_of(function, arguments), now)->answer
            : NULL;
    if (answer && trial->answers[function->index].integer != answer->value.integer) {
        trial->answers[function->index] = answer->value;
        add_command(oracle, answer, now);
    }
}

/* Returns the number of attempts that differ. */
static size_t link_changes(Oracle *oracle, size_t functions)
{
    const AnswerProblem *problem = oracle->problem;
    Change **lasts = NEW_ARRAY(problem->arena, Change *, functions);
    for (size_t i = 0; i < functions; i++) {
        oracle->firsts[i].answer = &problem->carried[i];
        lasts[i] = &oracle->firsts[i];
    }
    size_t ranked = 0;
    size_t attempts = 1;
    for (size_t i = 0; i < problem->call->answers.count; i++) {
        const LoggedAnswer *answer = &problem->call->answers.items[i];
        Change **last = &lasts[answer->function->index];
        Change *change = NEW(problem->arena, Change);
        *change = (Change){answer, *last, NULL, ranked};
        if (answer->asks > 0 && answer->key == (*last)->answer->key && ranked++ < FREE_CHANGES) {
            attempts *= COUNT_OF(shifts);
        }
        (*last)->later = change;
        *last = change;
    }
    return attempts;
}

static bool try_call(Oracle *oracle, size_t attempt)
{
    const AnswerProblem *problem = oracle->problem;
    for (size_t i = 0; i < problem->player->instance.tables->machine->functions.count; i++) {
        oracle->current[i] = &oracle->firsts[i];
    }
    oracle->attempt = attempt;
    oracle->commands = (ScriptCommandList){0};
    player_copy(problem->trial, problem->player);
    problem->trial->host = &oracle->host;
    for (size_t i = 0; i < problem->call->cues.count; i++) {
        player_command(problem->trial, &problem->call->cues.items[i]);
    }
    player_command(problem->trial, &problem->call->command);
    problem->trial->host = NULL;
    return problem->agrees(problem->context, problem->trial);
}

ScriptCommandList place_answers(const AnswerProblem *problem)
{
    const LoggedCall *call = problem->call;
    Oracle oracle = {.host = {answer_ask}, .problem = problem};
    bool is_plain = true;
    for (size_t i = 0; i < call->answers.count; i++) {
        is_plain = is_plain && call->answers.items[i].asks == 0;
    }
    if (is_plain) {
        for (size_t i = 0; i < call->answers.count; i++) {
            const LoggedAnswer *answer = &call->answers.items[i];
            add_command(&oracle, answer, (Cue){.actions = answer->actions});
        }
        return oracle.commands;
    }

    const size_t functions = problem->player->instance.tables->machine->functions.count;
    oracle.firsts = NEW_ARRAY(problem->arena, Change, functions);
    oracle.current = NEW_ARRAY(problem->arena, const Change *, functions);
    const size_t attempts = link_changes(&oracle, functions);
    for (size_t attempt = 0; attempt < attempts; attempt++) {
        if (try_call(&oracle, attempt)) {
            return oracle.commands;
        }
    }
    (void)try_call(&oracle, 0);
    return oracle.commands;
}
