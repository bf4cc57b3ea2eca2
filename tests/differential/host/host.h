/* The test host's two jobs, and what they share. Its input is commands, one a line:
 * a verb, the number of its subject, and its values. */
#ifndef TESTS_DIFFERENTIAL_HOST_H
#define TESTS_DIFFERENTIAL_HOST_H

#include "subject.h"

enum { GARBAGE = 0xA5 }; /* fills new memory, so that nothing can rely on zeros */

/* In the order of VERBS in host.py. INSIDE applies to the command after it. */
typedef enum Verb { START, STOP, SEND, TICK, SEED, SET, ANSWER, INSIDE } Verb;

typedef struct Command {
    Verb verb;
    unsigned subject;
    double values[MAX_ARGUMENTS];
} Command;

typedef struct Script {
    const Subject *subject;
    const Command *commands;
    size_t length;
} Script;

/* A job's answer to the machine's calls. */
typedef struct Listener {
    void *job;
    void (*action)(void *job, void *self, unsigned action, unsigned count, const double *arguments);
    double (*query)(void *job, const void *self, unsigned query);
    void (*trace)(void *job, fsmrt_trace what, unsigned id);
} Listener;

void host_listen(const Listener *listener);
/* Never fails. */
void *host_allocate(size_t size);
/* The lowest negative result, or else the highest. */
fsmrt_result host_gravest(fsmrt_result a, fsmrt_result b);

/* Plays the script on one instance, and prints all that can be seen of it. */
void play_script(const Script *script);

/* Deals the script's commands at random to a crowd and to as many single instances. Returns whether
 * they stayed the same, and prints the first difference. */
bool race_crowd(const Script *script, size_t count);

#endif
