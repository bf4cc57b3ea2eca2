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

/* A machine's own header defines both lists before it includes this one. */
#ifdef EACH_EVENT
#define DECLARE_EVENT(event) event,
#define DECLARE_ACTION(action) void bench_action_##action(struct bench *self);
enum { EACH_EVENT(DECLARE_EVENT) };
EACH_ACTION(DECLARE_ACTION)
#endif

enum { BASELINE_ROOM = 16384 }; /* bytes that hold any baseline's instance */

void baseline_start(struct bench *self);
void baseline_dispatch(struct bench *self, unsigned event);

#define DO(action) bench_action_##action(self)

#ifdef __cplusplus
}
#endif

#endif
