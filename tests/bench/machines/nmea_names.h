/* The actions of nmea.fsm. */
#include "baseline.h"

void bench_action_accept(struct bench *self, uint8_t length);
void bench_action_reject(struct bench *self);
