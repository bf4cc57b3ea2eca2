/* Asks Z3's Horn solver, Spacer, for an inductive invariant: a formula for each location that makes
 * every clause true. Spacer is a large program with a history of wrong answers, so a second run of
 * Z3 checks the invariant against each clause with a plain query. */
#include "verify/smt/solver.h"

/* Z3's rewritings of the clauses are off, so that its answers speak of our locations. */
static const char spacer_options[] = "(set-option :produce-proofs true)\n"
                                     "(set-logic HORN)\n"
                                     "(set-option :fp.engine spacer)\n"
                                     "(set-option :fp.xform.inline_eager false)\n"
                                     "(set-option :fp.xform.inline_linear false)\n"
                                     "(set-option :fp.xform.slice false)\n"
                                     "(set-option :fp.xform.compress_unbound false)\n"
                                     "(set-option :fp.xform.subsumption_checker false)\n"
                                     "(set-option :fp.xform.tail_simplifier_pve false)\n";

/* Where Spacer counts up for ever with one of these, it often generalizes at once with another. */
static const char *const variants[] = {"", "(set-option :fp.spacer.eq_prop false)\n",
                                       "(set-option :fp.spacer.iuc.arith 0)\n"};

/* Only definitions are passed on, so nothing in Z3's answer can weaken the check. */
static void add_invariant(Buffer *out, const Sexpr *model)
{
    for (size_t i = 0; i < model->items.count; i++) {
        const Sexpr *item = model->items.items[i];
        if (sexpr_begins(item, "define-fun")) {
            buffer_add_bytes(out, item->start, item->length);
            buffer_add_char(out, '\n');
        }
    }
}

static bool is_inductive(const Solver *solver, const Sexpr *model)
{
    HornSystem *system = solver->system;
    Buffer commands = {0};
    buffer_printf(&commands, "(set-option :rlimit %lu)\n", (unsigned long)solver->effort);
    add_invariant(&commands, model);
    for (size_t i = 0; i < system->clauses.count; i++) {
        buffer_add(&commands, "(push)(assert (not ");
        smtlib_add_clause(&commands, system, &system->clauses.items[i]);
        buffer_add(&commands, "))(check-sat)(pop)\n");
    }
    const SexprList answers = z3_ask(solver, &commands, NULL);
    bool holds = answers.count == system->clauses.count;
    for (size_t i = 0; holds && i < answers.count; i++) {
        holds = sexpr_is(answers.items[i], "unsat");
    }
    return holds;
}

static bool has_goal(const HornSystem *system)
{
    bool found = false;
    for (size_t i = 0; i < system->clauses.count; i++) {
        found = found || system->clauses.items[i].head != HEAD_LOCATION;
    }
    return found;
}

static SolverOutcome ask_spacer(Solver *solver, const char *variant, uint32_t effort)
{
    Buffer commands = {0};
    buffer_printf(&commands, "%s%s(set-option :rlimit %lu)\n", spacer_options, variant,
                  (unsigned long)effort);
    smtlib_add_horn_clauses(&commands, solver->system);
    /* One of the last two is an error, whatever the answer. */
    buffer_add(&commands, "(check-sat)\n(get-model)\n(get-proof)\n");
    bool is_missing = false;
    const SexprList answers = z3_ask(solver, &commands, &is_missing);
    if (is_missing) {
        return SOLVER_MISSING;
    }
    if (answers.count == 3 && sexpr_is(answers.items[0], "sat")) {
        /* With no goal, true is an invariant, and Z3 may leave the locations undefined. */
        return !has_goal(solver->system) || is_inductive(solver, answers.items[1])
                   ? SOLVER_PROVED
                   : SOLVER_UNCONFIRMED;
    }
    if (answers.count == 3 && sexpr_is(answers.items[0], "unsat")) {
        return solver->system->is_projection ? SOLVER_COUNTEREXAMPLE
                                             : solver_follow(solver, answers.items[2]);
    }
    return SOLVER_GAVE_UP;
}

SolverOutcome solver_decide(Solver *solver)
{
    SolverOutcome outcome = ask_spacer(solver, variants[0], solver->effort);
    for (size_t i = 1; i < COUNT_OF(variants) && solver->tries_variants &&
                       outcome == SOLVER_GAVE_UP && solver->keep_waiting(solver->listener, 0);
         i++) {
        outcome = ask_spacer(solver, variants[i], solver->effort / 2);
    }
    return outcome;
}
