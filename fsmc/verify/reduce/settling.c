/* Which parts of a machine can fill a queue or keep a call from settling. */
#include "verify/reduce/cone.h"

#include "analysis/walk.h"

typedef struct RoleFinder {
    Walker walker;
    SettlingRole *role;
} RoleFinder;

static void note_statement(Walker *walker, const Statement *statement)
{
    SettlingRole *role = ((RoleFinder *)walker)->role;
    role->delays = role->delays || statement->kind == STATEMENT_SEND_AFTER;
    role->queues =
        role->queues || (posts_event(statement) && statement->kind != STATEMENT_SEND_AFTER);
}

void role_add_state(SettlingRole *role, const State *state)
{
    RoleFinder finder = {{.statement = note_statement}, role};
    walk_state(&finder.walker, state);
    role->defers = role->defers || state->deferred.count > 0;
    for (size_t i = 0; i < state->reactions.count; i++) {
        role->repeats = role->repeats || state->reactions.items[i]->kind == TRIGGER_ALWAYS;
        role->queues = role->queues || state->reactions.items[i]->kind == TRIGGER_DONE;
    }
}

SettlingRole role_of_machine(const Machine *machine)
{
    SettlingRole role = {0};
    for (size_t i = 0; i < machine->states.count; i++) {
        role_add_state(&role, machine->states.items[i]);
    }
    return role;
}

void cone_add_settling(Cone *cone)
{
    const Machine *machine = cone->machine;
    const bool defers = role_of_machine(machine).defers;
    for (size_t i = 0; i < machine->states.count; i++) {
        SettlingRole role = {0};
        role_add_state(&role, machine->states.items[i]);
        if (role_takes_part(role, defers)) {
            cone_add_state(cone, machine->states.items[i]);
        }
    }
}
