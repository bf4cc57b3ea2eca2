/* Usage: host SUBJECT RING-BYTES LOG < COMMANDS
 *
 * Plays a script on a recorded instance, and prints its calls and results. The host is as awkward
 * as a real one may be: actions write fields, queries change their minds in the middle of a call,
 * and a second instance shares the recorder and runs from inside the first one's actions. With 0
 * for RING-BYTES the log is read as it comes, and otherwise only at the end. */
#include "host/host.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_COMMANDS = 4096, MAX_LINE = 512, LARGE_RING = 1 << 20, OWN_ID = 70, TWIN_ID = 2 };

extern void (*const recorders[])(void *self, fsmrt_recorder *recorder, uint32_t id);

static struct {
    const Subject *subject;
    void *self;
    void *twin;
    bool is_twins_turn;
    Command commands[MAX_COMMANDS];
    size_t length;
    double answers[MAX_FUNCTIONS];
    uint32_t dice;
    unsigned mischief; /* what is left of it for this call */
} host;

static unsigned roll(unsigned sides)
{
    host.dice = (host.dice * 1664525U) + 1013904223U;
    return (host.dice >> 16U) % sides;
}

/* Now and then, one of the script's own commands, to be done out of turn. */
static const Command *whim(unsigned odds)
{
    if (host.is_twins_turn || host.mischief == 0 || roll(odds) != 0) {
        return NULL;
    }
    host.mischief--;
    return &host.commands[roll((unsigned)host.length)];
}

static fsmrt_result perform(void *self, const Command *command)
{
    const Subject *subject = host.subject;
    switch (command->verb) {
    case START:
        return subject->start(self);
    case STOP:
        return subject->stop(self);
    case SEND:
        return subject->send(self, command->subject, command->values, false);
    case TICK:
        return subject->tick(self, (fsmrt_time)command->values[0]);
    case SET:
        subject->write(self, command->subject, command->values[0]);
        break;
    case ANSWER:
        host.answers[command->subject] = command->values[0];
        break;
    case SEED:
        if (subject->seed != NULL) {
            subject->seed(self, (uint32_t)command->values[0]);
        }
        break;
    default:
        break;
    }
    return FSMRT_IGNORED;
}

void host_action(void *self, unsigned action, unsigned count, const double *arguments)
{
    if (host.is_twins_turn) {
        return;
    }
    printf("call %u", action);
    for (unsigned i = 0; i < count; i++) {
        printf(" %.17g", arguments[i]);
    }
    putchar('\n');
    const Command *command = whim(2);
    if (command != NULL) {
        (void)perform(self, command);
        host.is_twins_turn = true;
        (void)perform(
            host.twin,
            &(Command){host.subject->current(host.twin) == host.subject->state_count ? START : TICK,
                       0,
                       {1}});
        host.is_twins_turn = false;
    }
}

double host_query(const void *self, unsigned query)
{
    (void)self;
    const Command *command = whim(4);
    if (command != NULL && command->verb == ANSWER) {
        (void)perform(NULL, command);
    }
    return host.answers[query];
}

void host_trace(fsmrt_trace what, unsigned id)
{
    (void)what;
    (void)id;
}

static void read_commands(void)
{
    char line[MAX_LINE];
    while (host.length < MAX_COMMANDS && fgets(line, sizeof line, stdin) != NULL) {
        Command *command = &host.commands[host.length++];
        char *rest = line;
        command->verb = (Verb)strtoul(rest, &rest, 0);
        command->subject = (unsigned)strtoul(rest, &rest, 0);
        for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
            command->values[i] = strtod(rest, &rest);
        }
    }
}

static void drain(fsmrt_recorder *recorder, FILE *log)
{
    unsigned char bytes[7];
    for (size_t count; (count = fsmrt_recorder_read(recorder, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, count, log);
    }
}

static void report(fsmrt_result result)
{
    printf("end %s", fsmrt_result_name(result));
    for (unsigned state = 0; state < host.subject->state_count; state++) {
        if (host.subject->in(host.self, state)) {
            printf(" %s", host.subject->state_name(state));
        }
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    static unsigned char ring[LARGE_RING];
    FILE *log = argc == 4 ? fopen(argv[3], "wb") : NULL;
    if (log == NULL) {
        return EXIT_FAILURE;
    }
    const size_t index = strtoul(argv[1], NULL, 0);
    const size_t ring_bytes = strtoul(argv[2], NULL, 0) % LARGE_RING;
    fsmrt_recorder recorder;
    fsmrt_recorder_init(&recorder, ring, ring_bytes > 0 ? ring_bytes : sizeof ring);
    read_commands();
    host.subject = subjects[index];
    host.self = malloc(host.subject->size);
    host.twin = malloc(host.subject->size);
    host.subject->init(host.self);
    host.subject->init(host.twin);
    recorders[index](host.self, &recorder, OWN_ID);
    recorders[index](host.twin, &recorder, TWIN_ID);
    for (size_t i = 0; i < host.length; i++) {
        host.mischief = 3;
        const fsmrt_result result = perform(host.self, &host.commands[i]);
        /* A forged private event is refused before it reaches the machine, and is not replayed. */
        if (host.commands[i].verb <= TICK &&
            (host.commands[i].verb != SEND || result != FSMRT_INVALID)) {
            report(result);
        }
        if (ring_bytes == 0) {
            drain(&recorder, log);
        }
    }
    drain(&recorder, log);
    free(host.self);
    free(host.twin);
    return fclose(log) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
