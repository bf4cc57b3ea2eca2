/* samek.fsm flattened to its two leaves, with every exit and entry written out. */
#include "samek_names.h"

enum { S11, S211 };

struct bench {
    uint8_t state;
    bool flag;
};

#define EXIT_S1() \
    DO(exit_s11); \
    DO(exit_s1)
#define EXIT_S21() \
    DO(exit_s211); \
    DO(exit_s21)
#define EXIT_S2() \
    EXIT_S21();   \
    DO(exit_s2)
#define ENTER_S1() \
    DO(enter_s1);  \
    DO(enter_s11)
#define ENTER_S21() \
    DO(enter_s21);  \
    DO(enter_s211)
#define ENTER_S2() \
    DO(enter_s2);  \
    ENTER_S21()

void baseline_start(struct bench *self)
{
    *self = (struct bench){S211, false};
    DO(enter_s);
    ENTER_S2();
}

static inline void in_s11(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_A:
        EXIT_S1();
        DO(a);
        ENTER_S1();
        break;
    case ON_B:
        DO(exit_s11);
        DO(b);
        DO(enter_s11);
        break;
    case ON_C:
        self->state = S211;
        EXIT_S1();
        DO(c);
        ENTER_S2();
        break;
    case ON_D:
        EXIT_S1();
        if (self->flag) {
            self->flag = false;
            DO(d);
        } else {
            DO(exit_s);
            self->flag = true;
            DO(d);
            DO(enter_s);
        }
        ENTER_S1();
        break;
    case ON_E:
        EXIT_S1();
        DO(e);
        ENTER_S1();
        break;
    case ON_F:
        self->state = S211;
        EXIT_S1();
        DO(f);
        ENTER_S2();
        break;
    case ON_G:
        self->state = S211;
        EXIT_S1();
        DO(g);
        ENTER_S2();
        break;
    case ON_H:
        EXIT_S1();
        DO(exit_s);
        DO(h);
        DO(enter_s);
        ENTER_S1();
        break;
    default:
        DO(i);
    }
}

static inline void in_s211(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_A:
        EXIT_S21();
        DO(a);
        ENTER_S21();
        break;
    case ON_B:
        DO(exit_s211);
        DO(b);
        DO(enter_s211);
        break;
    case ON_C:
        self->state = S11;
        EXIT_S2();
        DO(c);
        ENTER_S1();
        break;
    case ON_D:
        EXIT_S21();
        DO(d);
        ENTER_S21();
        break;
    case ON_E:
        self->state = S11;
        EXIT_S2();
        DO(e);
        ENTER_S1();
        break;
    case ON_F:
        self->state = S11;
        EXIT_S2();
        DO(f);
        ENTER_S1();
        break;
    case ON_G:
        self->state = S11;
        EXIT_S2();
        DO(g);
        ENTER_S1();
        break;
    case ON_H:
        self->state = S11;
        EXIT_S2();
        DO(exit_s);
        DO(h);
        DO(enter_s);
        ENTER_S1();
        break;
    default:
        self->flag = !self->flag;
        DO(i);
    }
}

void baseline_dispatch(struct bench *self, unsigned event)
{
    if (self->state == S11) {
        in_s11(self, event);
    } else {
        in_s211(self, event);
    }
}
