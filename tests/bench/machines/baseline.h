/* What each rival of generated code defines. It is given every advantage: the event comes by
 * value and unchecked, nothing is returned, and an action cannot send. */
#ifndef TESTS_BENCH_BASELINE_H
#define TESTS_BENCH_BASELINE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct bench;

/* Written for each machine: ON_NAME for every event, EACH_EVENT(macro), and the actions. */
#include "names.h"

enum { BASELINE_ROOM = 16384 }; /* bytes that hold any baseline's instance */

void baseline_start(struct bench *self);
void baseline_dispatch(struct bench *self, unsigned event);

#define DO(action) bench_action_##action(self)

#ifdef __cplusplus
}
#endif

#endif
