/* Histories that remember nothing, or the wrong thing. */
#include "checks/checker.h"

/* By State.index: whether some transition may exit the state. */
static const bool *find_exited(const Checker *checker)
{
    const Machine *machine = checker->machine;
    bool *exited = NEW_ARRAY(checker->arena, bool, machine->states.count);
    bool *emptied = NEW_ARRAY(checker->arena, bool, machine->states.count);
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (transition->domain) {
            emptied[widest_exit(transition)->index] = true;
            for (const State *s = transition->source; s != transition->domain; s = s->parent) {
                exited[s->index] = true;
            }
        }
    }
    for (size_t i = 1; i < machine->states.count; i++) {
        const bool is_inside_emptied = emptied[machine->states.items[i]->parent->index];
        emptied[i] |= is_inside_emptied;
        exited[i] |= is_inside_emptied;
    }
    return exited;
}

void check_empty_histories(Checker *checker)
{
    const bool *exited = find_exited(checker);
    for (size_t i = 1; i < checker->machine->states.count; i++) {
        const State *history = checker->machine->states.items[i];
        const State *parent = history->parent;
        if (state_is_history(history) && !exited[parent->index] &&
            is_faulty_in_every_use(checker, history->span)) {
            warn(checker, history->span,
                 "history '%s' never remembers anything, because %s'%s' is never left",
                 history->name, parent->parent ? "" : "machine ", parent->short_name);
            suggest(checker, "a history records its parent as that is left: put it, and the states "
                             "to resume, inside a state that the interruption leaves");
        }
    }
}

/* A history that records the choice as this branch exits the states around it, or NULL. */
static const State *find_recorder(Checker *checker, const Transition *branch)
{
    const State *choice = branch->source;
    for (const State *left = choice->parent;
         left != branch->domain && spend_work(&checker->logic, left->children.count);
         left = left->parent) {
        for (size_t i = 0; i < left->children.count; i++) {
            const State *child = left->children.items[i];
            if (child->kind == STATE_DEEP_HISTORY ||
                (child->kind == STATE_HISTORY && left == choice->parent)) {
                return child;
            }
        }
    }
    return NULL;
}

void check_remembered_choices(Checker *checker)
{
    const State *reported = NULL;
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *branch = checker->machine->transitions.items[i];
        const State *choice = branch->source;
        const State *history = choice->kind == STATE_CHOICE && choice != reported
                                   ? find_recorder(checker, branch)
                                   : NULL;
        if (history && is_faulty_in_every_use(checker, branch->span)) {
            reported = choice;
            warn(checker, branch->span,
                 "after this branch, history '%s' resumes choice '%s', which decides again",
                 history->name, choice->name);
            note(checker, history->span, "it remembers a choice like any other state");
            suggest(checker,
                    arena_printf(checker->arena,
                                 "move the choice out of '%s', so that the state before it is "
                                 "remembered",
                                 history->parent->short_name));
        }
    }
}
