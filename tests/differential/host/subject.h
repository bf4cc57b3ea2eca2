/* A generated machine behind one interface, so that a single host can drive any of them. host.py
 * writes a Subject for each machine, using only its public names. Every value travels as a
 * double, which holds each of the language's types exactly. */
#ifndef TESTS_DIFFERENTIAL_SUBJECT_H
#define TESTS_DIFFERENTIAL_SUBJECT_H

#include <fsmrt.h>

/* Each use of a part has fields and functions of its own, so a large machine has thousands. */
enum { MAX_ARGUMENTS = 8, MAX_FIELDS = 16384, MAX_FUNCTIONS = 8192 };

/* The crowd's functions, for a machine built with --crowd. */
typedef struct CrowdCalls {
    size_t size;
    size_t (*bytes)(size_t count);
    void (*init)(void *crowd, void *memory, size_t count);
    fsmrt_result (*start)(void *crowd, size_t first, size_t count);
    fsmrt_result (*tick)(void *crowd, size_t first, size_t count, fsmrt_time elapsed);
    fsmrt_result (*send)(void *crowd, size_t index, unsigned event, const double *arguments);
    void (*get)(const void *crowd, size_t index, void *out);
    void (*set)(void *crowd, size_t index, const void *in);
    void (*write)(void *crowd, size_t index, unsigned field, double value);
} CrowdCalls;

typedef struct Subject {
    const fsmrt_machine *machine;
    size_t size;
    unsigned state_count;
    unsigned field_count; /* with the timers, which `read` gives after the fields */
    void (*init)(void *self);
    fsmrt_result (*start)(void *self);
    fsmrt_result (*stop)(void *self);
    fsmrt_result (*tick)(void *self, fsmrt_time elapsed);
    fsmrt_time (*next_tick)(const void *self);
    bool (*polling)(const void *self);
    bool (*finished)(const void *self);
    bool (*in)(const void *self, unsigned state);
    unsigned (*current)(const void *self);
    const char *(*state_name)(unsigned state);
    /* With `as_value`, through NAME_make_EVENT and NAME_dispatch. */
    fsmrt_result (*send)(void *self, unsigned event, const double *arguments, bool as_value);
    void (*write)(void *self, unsigned field, double value);
    void (*read)(const void *self, double *values);
    void (*seed)(void *self, uint32_t seed); /* NULL for a machine without random() */
    const CrowdCalls *crowd;                 /* NULL without --crowd */
} Subject;

extern const Subject *const subjects[];

/* Where the machines' actions, queries and traces end up. An action with a result asks for it as a
 * query does. */
void host_action(void *self, unsigned action, unsigned count, const double *arguments);
double host_query(const void *self, unsigned query);
void host_trace(fsmrt_trace what, unsigned id);

/* Defines NAME_subject, given NAME_any_send, NAME_any_write and NAME_any_read. */
#define DEFINE_SUBJECT(name, states, fields, seed, crowd)               \
    static void name##_any_init(void *self)                             \
    {                                                                   \
        name##_init(self);                                              \
    }                                                                   \
    static fsmrt_result name##_any_start(void *self)                    \
    {                                                                   \
        return name##_start(self);                                      \
    }                                                                   \
    static fsmrt_result name##_any_stop(void *self)                     \
    {                                                                   \
        return name##_stop(self);                                       \
    }                                                                   \
    static fsmrt_result name##_any_tick(void *self, fsmrt_time elapsed) \
    {                                                                   \
        return name##_tick(self, elapsed);                              \
    }                                                                   \
    static fsmrt_time name##_any_next_tick(const void *self)            \
    {                                                                   \
        return name##_next_tick(self);                                  \
    }                                                                   \
    static bool name##_any_polling(const void *self)                    \
    {                                                                   \
        return name##_polling(self);                                    \
    }                                                                   \
    static bool name##_any_finished(const void *self)                   \
    {                                                                   \
        return name##_finished(self);                                   \
    }                                                                   \
    static bool name##_any_in(const void *self, unsigned state)         \
    {                                                                   \
        return name##_in(self, (name##_state)state);                    \
    }                                                                   \
    static unsigned name##_any_current(const void *self)                \
    {                                                                   \
        return (unsigned)name##_current(self);                          \
    }                                                                   \
    static const char *name##_any_state_name(unsigned state)            \
    {                                                                   \
        return name##_state_name((name##_state)state);                  \
    }                                                                   \
    static const Subject name##_subject = {&name##_machine,             \
                                           sizeof(name),                \
                                           states,                      \
                                           fields,                      \
                                           name##_any_init,             \
                                           name##_any_start,            \
                                           name##_any_stop,             \
                                           name##_any_tick,             \
                                           name##_any_next_tick,        \
                                           name##_any_polling,          \
                                           name##_any_finished,         \
                                           name##_any_in,               \
                                           name##_any_current,          \
                                           name##_any_state_name,       \
                                           name##_any_send,             \
                                           name##_any_write,            \
                                           name##_any_read,             \
                                           seed,                        \
                                           crowd}

/* Defines NAME_crowd_calls, given NAME_any_crowd_send and NAME_any_crowd_write. */
#define DEFINE_CROWD_CALLS(name)                                                        \
    static void name##_any_crowd_init(void *crowd, void *memory, size_t count)          \
    {                                                                                   \
        name##_crowd_init(crowd, memory, count);                                        \
    }                                                                                   \
    static fsmrt_result name##_any_crowd_start(void *crowd, size_t first, size_t count) \
    {                                                                                   \
        return name##_crowd_start(crowd, first, count);                                 \
    }                                                                                   \
    static fsmrt_result name##_any_crowd_tick(void *crowd, size_t first, size_t count,  \
                                              fsmrt_time elapsed)                       \
    {                                                                                   \
        return name##_crowd_tick(crowd, first, count, elapsed);                         \
    }                                                                                   \
    static void name##_any_crowd_get(const void *crowd, size_t index, void *out)        \
    {                                                                                   \
        name##_crowd_get(crowd, index, out);                                            \
    }                                                                                   \
    static void name##_any_crowd_set(void *crowd, size_t index, const void *in)         \
    {                                                                                   \
        name##_crowd_set(crowd, index, in);                                             \
    }                                                                                   \
    static const CrowdCalls name##_crowd_calls = {                                      \
        sizeof(name##_crowd),   name##_crowd_bytes,    name##_any_crowd_init,           \
        name##_any_crowd_start, name##_any_crowd_tick, name##_any_crowd_send,           \
        name##_any_crowd_get,   name##_any_crowd_set,  name##_any_crowd_write}

#endif
