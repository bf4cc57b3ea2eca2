/* From Z3's proof to a trace. The proof derives one fact after another, each a location with values
 * for its parameters, but does not say what the host did in between. So for each pair of facts a
 * plain query finds a clause that leads from one to the other, and the values of its variables. */
#include "verify/smt/solver.h"

#include "verify/smt/codes.h"

typedef struct Fact {
    const Location *location;
    TermList values;
} Fact;

/* A step of the run: the clauses that might make it, and the variables whose values are asked. */
typedef struct Leg {
    VECTOR(const HornClause *) clauses;
    TermList asked;
} Leg;

typedef struct Derivation {
    Solver *solver;
    Arena *arena;
    Terms *terms;
    Map bindings; /* of the proof's lets, whose names are unique */
    VECTOR(Fact) facts;
    int64_t *values;      /* by Term.id, in the leg that is in hand */
    TraceStep call;       /* that is being put together */
    size_t first_setting; /* for that call, in the trace */
} Derivation;

/* Looks through lets, and through the names that they bind. */
static const Sexpr *resolve(Derivation *derivation, const Sexpr *sexpr)
{
    for (;;) {
        if (sexpr_begins(sexpr, "let") && sexpr->items.count == 3) {
            const SexprList bindings = sexpr->items.items[1]->items;
            for (size_t i = 0; i < bindings.count; i++) {
                const SexprList pair = bindings.items[i]->items;
                if (pair.count == 2 && pair.items[0]->atom) {
                    map_put(&derivation->bindings, derivation->arena, pair.items[0]->atom,
                            (void *)&bindings.items[i]->items.items[1]);
                }
            }
            sexpr = sexpr->items.items[2];
            continue;
        }
        const Sexpr *const *bound =
            sexpr->atom ? map_get(&derivation->bindings, sexpr->atom) : NULL;
        if (!bound) {
            return sexpr;
        }
        sexpr = *bound;
    }
}

/* Adds the conclusion of a step of the proof, if it is a location with constant arguments. */
static void add_fact(Derivation *derivation, const Sexpr *conclusion)
{
    const HornSystem *system = derivation->solver->system;
    const char *name =
        conclusion->items.count > 0 ? conclusion->items.items[0]->atom : conclusion->atom;
    const size_t index = name && name[0] == 'L' ? strtoul(name + 1, NULL, 10) : SIZE_MAX;
    if (index >= system->locations.count) {
        return;
    }
    Fact fact = {.location = system->locations.items[index]};
    const TermList parameters = fact.location->parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        int64_t value = 0;
        if (i + 1 >= conclusion->items.count ||
            !sexpr_value(resolve(derivation, conclusion->items.items[i + 1]), &value)) {
            return;
        }
        Term *constant = parameters.items[i]->is_condition
                             ? term_truth(derivation->terms, value != 0)
                             : term_integer(derivation->terms, value);
        PUSH(derivation->arena, fact.values, constant);
    }
    PUSH(derivation->arena, derivation->facts, fact);
}

static bool is_resolution(const Sexpr *step)
{
    const SexprList rule = step->items.count > 0 ? step->items.items[0]->items : (SexprList){0};
    return rule.count > 1 && sexpr_is(rule.items[1], "hyper-res");
}

/* Collects the facts from the last to the first. A resolution is (rule clause premise conclusion),
 * without the premise for the start; other steps only wrap the one that follows their name. */
static void collect_facts(Derivation *derivation, const Sexpr *proof)
{
    for (size_t i = 0; i < proof->items.count; i++) {
        if (sexpr_begins(proof->items.items[i], "proof")) {
            proof = proof->items.items[i];
            break;
        }
    }
    for (const Sexpr *step = proof; step->items.count > 1;) {
        const SexprList parts = step->items;
        if (is_resolution(step)) {
            add_fact(derivation, resolve(derivation, parts.items[parts.count - 1]));
            if (parts.count < 4) {
                return;
            }
        } else if (sexpr_begins(step, "asserted")) {
            add_fact(derivation, resolve(derivation, parts.items[1]));
            return;
        }
        step = resolve(derivation, parts.items[is_resolution(step) ? 2 : 1]);
    }
}

static Term *equal_to_all(Terms *terms, TermList some, TermList values)
{
    Term *equal = term_truth(terms, true);
    for (size_t i = 0; i < values.count; i++) {
        equal = term_and(terms, equal, term_equal(terms, some.items[i], values.items[i]));
    }
    return equal;
}

/* `from` is NULL for the first leg, and `to` for the last. The first variable that is asked says
 * which clause is taken. */
static Leg ask_about_leg(Derivation *derivation, Buffer *out, const Fact *from, const Fact *to,
                         Term *selector)
{
    Terms *terms = derivation->terms;
    const HornSystem *system = derivation->solver->system;
    Leg leg = {0};
    PUSH(derivation->arena, leg.asked, selector);
    PUSH(derivation->arena, leg.asked, system->stretch);
    Term *any = term_truth(terms, false);
    for (size_t i = 0; i < system->clauses.count; i++) {
        const HornClause *clause = &system->clauses.items[i];
        if (clause->from != (from ? from->location : NULL) ||
            clause->to != (to ? to->location : NULL)) {
            continue;
        }
        Term *taken = term_equal(terms, selector, term_integer(terms, (int64_t)leg.clauses.count));
        taken = term_and(terms, taken, clause->condition);
        if (to) {
            taken = term_and(terms, taken, equal_to_all(terms, clause->arguments, to->values));
        }
        any = term_or(terms, any, taken);
        PUSH(derivation->arena, leg.clauses, clause);
        for (size_t c = 0; c < clause->choices.count; c++) {
            PUSH(derivation->arena, leg.asked, clause->choices.items[c].variable);
        }
    }
    if (from) {
        any = term_and(terms, any, equal_to_all(terms, from->location->parameters, from->values));
    }
    buffer_add(out, "(push)(assert ");
    smtlib_add_condition(out, terms, any, leg.asked);
    buffer_add(out, ")(check-sat)(get-value (");
    for (size_t i = 0; i < leg.asked.count; i++) {
        buffer_printf(out, " v%zu", leg.asked.items[i]->id);
    }
    buffer_add(out, "))(pop)\n");
    return leg;
}

/* The clause that the leg takes, or NULL if the answer cannot be read. */
static const HornClause *read_values(const Derivation *derivation, const Leg *leg,
                                     const Sexpr *answer)
{
    if (answer->items.count != leg->asked.count) {
        return NULL;
    }
    for (size_t i = 0; i < leg->asked.count; i++) {
        const SexprList pair = answer->items.items[i]->items;
        if (pair.count != 2 ||
            !sexpr_value(pair.items[1], &derivation->values[leg->asked.items[i]->id])) {
            return NULL;
        }
    }
    const uint64_t taken = (uint64_t)derivation->values[leg->asked.items[0]->id];
    return taken < leg->clauses.count ? leg->clauses.items[taken] : NULL;
}

static Value value_of(const Derivation *derivation, HornChoice choice)
{
    const int64_t value = derivation->values[choice.variable->id];
    Value result = {.integer = choice.unknown->is_float ? 0 : value};
    if (choice.unknown->is_float) {
        result.real = float_of_code(value);
    }
    return result;
}

/* The `ask` for the function's next answer. It is a guess, since the real call may ask more often
 * outside the cone, or less often where branches were merged. */
static uint32_t next_ask(const Derivation *derivation, const Function *function)
{
    const Trace trace = derivation->solver->trace;
    uint32_t before = 0;
    for (size_t i = derivation->first_setting; function && i < trace.count; i++) {
        before += trace.items[i].function == function ? 1 : 0;
    }
    return before > 0 ? before + 1 : 0;
}

static void begin_call(Derivation *derivation, HornMove move)
{
    derivation->first_setting = derivation->solver->trace.count;
    derivation->call =
        (TraceStep){.kind = move.kind == HORN_START ? TRACE_START : TRACE_TICK, .times = 1};
    if (move.kind == HORN_SEND) {
        const SlotList parameters = move.event->parameters;
        derivation->call.kind = TRACE_SEND;
        derivation->call.event = move.event;
        derivation->call.arguments = NEW_ARRAY(derivation->arena, Value, parameters.count);
        for (size_t i = 0; i < parameters.count; i++) {
            derivation->call.arguments[i] =
                plainest_value(parameters.items[i].type, interval_of_slot(&parameters.items[i]));
        }
    }
}

static void add_choice(Derivation *derivation, HornChoice choice)
{
    const Unknown *unknown = choice.unknown;
    const Value value = value_of(derivation, choice);
    switch (unknown->kind) {
    case UNKNOWN_INPUT:
    case UNKNOWN_ANSWER: {
        const TraceStep setting = {unknown->field ? TRACE_SET_INPUT : TRACE_SET_ANSWER,
                                   unknown->field,
                                   unknown->query,
                                   .value = value,
                                   .times = 1,
                                   .ask = next_ask(derivation, unknown->query)};
        PUSH(derivation->arena, derivation->solver->trace, setting);
        break;
    }
    case UNKNOWN_PARAMETER:
        assert(derivation->call.arguments);
        derivation->call.arguments[unknown->parameter] = value;
        break;
    case UNKNOWN_DRAW:
        PUSH(derivation->arena, derivation->call.draws,
             ((TraceDraw){unknown->span, unknown->type, value}));
        break;
    case UNKNOWN_HIDDEN:
        UNREACHABLE();
    }
}

static void add_clause(Derivation *derivation, const HornClause *clause)
{
    Solver *solver = derivation->solver;
    if (clause->move.kind == HORN_LOOK) {
        return;
    }
    if (!clause->from || !clause->from->in_tick) {
        begin_call(derivation, clause->move);
    }
    for (size_t i = 0; i < clause->choices.count; i++) {
        add_choice(derivation, clause->choices.items[i]);
    }
    Value *length = &derivation->call.value;
    if (clause->move.kind == HORN_STRETCH) {
        length->integer += derivation->values[solver->system->stretch->id];
    }
    if (!clause->to || !clause->to->in_tick) {
        /* A claim may break before the tick has reached a length that the host has. */
        length->integer = host_tick_from(solver->host, length->integer);
        PUSH(derivation->arena, solver->trace, derivation->call);
    }
}

SolverOutcome solver_follow(Solver *solver, const Sexpr *proof)
{
    Derivation derivation = {solver, solver->arena, .terms = solver->system->terms};
    collect_facts(&derivation, resolve(&derivation, proof));
    const size_t count = derivation.facts.count;
    Term *selector = term_variable(derivation.terms, false, (Interval){0, INT32_MAX}, "clause");
    derivation.values = NEW_ARRAY(solver->arena, int64_t, derivation.terms->all.count);
    Buffer commands = {0};
    buffer_printf(&commands, "(set-option :rlimit %lu)\n", (unsigned long)solver->effort);
    smtlib_declare_variables(&commands, solver->system);
    Leg *legs = NEW_ARRAY(solver->arena, Leg, count + 1);
    for (size_t i = 0; i <= count; i++) {
        legs[i] =
            ask_about_leg(&derivation, &commands, i > 0 ? &derivation.facts.items[count - i] : NULL,
                          i < count ? &derivation.facts.items[count - i - 1] : NULL, selector);
    }
    const SexprList answers = z3_ask(solver, &commands, NULL);
    const HornClause *clause = NULL;
    for (size_t i = 0; i <= count; i++) {
        clause = answers.count == 2 * (count + 1) && sexpr_is(answers.items[2 * i], "sat")
                     ? read_values(&derivation, &legs[i], answers.items[2 * i + 1])
                     : NULL;
        if (!clause) {
            return SOLVER_UNCONFIRMED;
        }
        add_clause(&derivation, clause);
    }
    return clause->head == HEAD_UNCOVERED ? SOLVER_UNCOVERED : SOLVER_COUNTEREXAMPLE;
}
