/* Points and directions. The unit is one tile of the map; x grows to the right and y downward. */
#ifndef ARENA_WORLD_VEC_H
#define ARENA_WORLD_VEC_H

#include <math.h>
#include <stdbool.h>

#define RADIANS_PER_DEGREE 0.017453292F

typedef struct Vec {
    float x, y;
} Vec;

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_from_to(Vec from, Vec to)
{
    return (Vec){to.x - from.x, to.y - from.y};
}

static inline Vec vec_scale(Vec a, float factor)
{
    return (Vec){a.x * factor, a.y * factor};
}

static inline Vec vec_advance(Vec from, Vec direction, float distance)
{
    return vec_add(from, vec_scale(direction, distance));
}

static inline float vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if b lies clockwise of a on the screen. */
static inline float vec_cross(Vec a, Vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec_length(Vec a)
{
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance(Vec a, Vec b)
{
    return vec_length(vec_from_to(a, b));
}

/* The direction of a, or zero if it is too short to have one. */
static inline Vec vec_unit(Vec a)
{
    const float length = vec_length(a);
    return length > 1e-6F ? vec_scale(a, 1 / length) : (Vec){0, 0};
}

static inline bool vec_is_zero(Vec a)
{
    return vec_dot(a, a) <= 0;
}

/* Bearings are degrees clockwise from the right. */
static inline Vec vec_from_bearing(float degrees)
{
    return (Vec){cosf(degrees * RADIANS_PER_DEGREE), sinf(degrees * RADIANS_PER_DEGREE)};
}

static inline float vec_bearing(Vec a)
{
    return atan2f(a.y, a.x) / RADIANS_PER_DEGREE;
}

static inline Vec vec_rotate(Vec a, float degrees)
{
    const Vec turn = vec_from_bearing(degrees);
    return (Vec){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

#endif
