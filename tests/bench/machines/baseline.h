/* What each rival of generated code defines. It is given every advantage: the event comes by
 * value and unchecked, nothing is returned, and an action cannot send. */
#ifndef TESTS_BENCH_BASELINE_H
#define TESTS_BENCH_BASELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct bench;

/* A machine's own header may define these lists before it includes this one. */
#ifdef EACH_EVENT
#define DECLARE_EVENT(event) event,
enum { EACH_EVENT(DECLARE_EVENT) };
#endif
#ifdef EACH_ACTION
#define DECLARE_ACTION(action) void bench_action_##action(struct bench *self);
EACH_ACTION(DECLARE_ACTION)
#endif

/* Bytes that hold any baseline's instance. Only Boost.MSM's is large, and it runs on the host. */
enum { BASELINE_ROOM = sizeof(void *) > 4 ? 16384 : 16 };

void baseline_start(struct bench *self);
/* Each rival has the one of these that its machine needs. */
void baseline_dispatch(struct bench *self, unsigned event);
void baseline_tick(struct bench *self, bool pressed, uint32_t elapsed);
void baseline_feed(struct bench *self, const uint8_t *bytes, size_t count);

#define DO(action) bench_action_##action(self)

#ifdef __cplusplus
}
#endif

#endif
