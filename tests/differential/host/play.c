/* Plays a script on one instance. host.py turns what this prints into reports. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Player {
    const Script *script;
    const Subject *subject;
    size_t position;
    size_t last_called[MAX_FUNCTIONS]; /* by action: the position at its last call */
    double answers[MAX_FUNCTIONS];
} Player;

static void print_values(const double *values, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        printf(" %.17g", values[i]);
    }
    putchar('\n');
}

/* Where there are two ways to make a call, each gets every other turn. */
static fsmrt_result call(const Player *player, void *self, const Command *command)
{
    const Subject *subject = player->subject;
    const bool other_way = player->position % 2 == 1;
    if (command->verb == START) {
        return other_way ? fsmrt_start(subject->machine, self) : subject->start(self);
    }
    if (command->verb == STOP) {
        return other_way ? fsmrt_stop(subject->machine, self) : subject->stop(self);
    }
    if (command->verb == SEND) {
        return subject->send(self, command->subject, command->values, other_way);
    }
    const fsmrt_time elapsed = (fsmrt_time)command->values[0];
    fsmrt_result result = FSMRT_IGNORED;
    for (unsigned long i = (unsigned long)command->values[1]; i > 0; i--) {
        result = host_gravest(result, other_way ? fsmrt_tick(subject->machine, self, elapsed)
                                                : subject->tick(self, elapsed));
    }
    return result;
}

static void on_action(void *job, void *self, unsigned action, unsigned count,
                      const double *arguments)
{
    Player *player = job;
    printf("call %u", action);
    print_values(arguments, count);
    const Command *commands = player->script->commands;
    for (size_t i = player->last_called[action]; i < player->position; i++) {
        if (commands[i].verb == INSIDE && commands[i].subject == action) {
            printf("inner %s\n", fsmrt_result_name(call(player, self, &commands[i + 1])));
        }
    }
    player->last_called[action] = player->position;
}

static double on_query(void *job, const void *self, unsigned query)
{
    const Player *player = job;
    (void)self;
    return player->answers[query];
}

static void on_trace(void *job, fsmrt_trace what, unsigned id)
{
    const Player *player = job;
    if (what == FSMRT_TRACE_ENTER || what == FSMRT_TRACE_EXIT) {
        const char *name = player->subject->state_name(id);
        printf("%s %s\n", what == FSMRT_TRACE_ENTER ? "enter" : "exit", name);
    } else {
        printf("%s %u\n", what == FSMRT_TRACE_EVENT ? "event" : "transition", id);
    }
}

static void report(const Subject *subject, const void *self, fsmrt_result result)
{
    printf("in");
    for (unsigned state = 0; state < subject->state_count; state++) {
        if (subject->in(self, state)) {
            printf(" %s", subject->state_name(state));
        }
    }
    double values[MAX_FIELDS];
    subject->read(self, values);
    printf("\nvalues");
    print_values(values, subject->field_count);
    printf("result %s %u %lu %d %d\n", fsmrt_result_name(result), subject->current(self),
           (unsigned long)subject->next_tick(self), subject->polling(self),
           subject->finished(self));
}

static void perform(Player *player, void *self, const Command *command)
{
    const Subject *subject = player->subject;
    if (command->verb == INSIDE) {
        player->position++;
    } else if (command->verb == ANSWER) {
        player->answers[command->subject] = command->values[0];
    } else if (command->verb == SET) {
        subject->write(self, command->subject, command->values[0]);
    } else if (command->verb != SEED) {
        report(subject, self, call(player, self, command));
    } else if (subject->seed != NULL) {
        subject->seed(self, (uint32_t)command->values[0]);
    }
}

/* The instance moves between commands, since a copy of it must be all that it needs. */
static void *move(void *self, size_t size)
{
    void *copy = memcpy(host_allocate(size), self, size);
    free(self);
    return copy;
}

void play_script(const Script *script)
{
    Player player = {.script = script, .subject = script->subject};
    host_listen(&(Listener){&player, on_action, on_query, on_trace});
    void *self = host_allocate(player.subject->size);
    player.subject->init(self);
    for (; player.position < script->length; player.position++) {
        perform(&player, self, &script->commands[player.position]);
        self = move(self, player.subject->size);
    }
    free(self);
}
