/* The actions of stuffing.fsm. */
#include "baseline.h"

void bench_action_store(struct bench *self, uint8_t byte);
void bench_action_deliver(struct bench *self, uint8_t length);
void bench_action_discard(struct bench *self);
