/* Compiled apart, with the vectoriser on. */
#include "crowd.h"

void plain_pass(float *restrict hunger, float *restrict fatigue, float *restrict calm,
                const uint8_t *restrict states, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float step = (float)states[i];
        hunger[i] += step;
        fatigue[i] += step;
        calm[i] -= step;
    }
}
