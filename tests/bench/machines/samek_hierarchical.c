/* samek.fsm with a handler for each state, which passes what it does not want to its parent's. */
#include "samek_names.h"

enum { S11, S211 };

struct bench {
    uint8_t state;
    bool flag;
};

static void enter_s1(struct bench *self)
{
    self->state = S11;
    DO(enter_s1);
    DO(enter_s11);
}

static void enter_s21(struct bench *self)
{
    DO(enter_s21);
    DO(enter_s211);
}

static void enter_s2(struct bench *self)
{
    self->state = S211;
    DO(enter_s2);
    enter_s21(self);
}

static void enter_s(struct bench *self)
{
    DO(enter_s);
    enter_s1(self);
}

static void exit_s1(struct bench *self)
{
    DO(exit_s11);
    DO(exit_s1);
}

static void exit_s21(struct bench *self)
{
    DO(exit_s211);
    DO(exit_s21);
}

static void exit_s2(struct bench *self)
{
    exit_s21(self);
    DO(exit_s2);
}

void baseline_start(struct bench *self)
{
    self->flag = false;
    DO(enter_s);
    enter_s2(self);
}

static void in_s(struct bench *self, unsigned event)
{
    if (event == ON_E) {
        if (self->state == S11) {
            exit_s1(self);
        } else {
            exit_s2(self);
        }
        DO(e);
        enter_s1(self);
    } else if (event == ON_I && self->flag) {
        self->flag = false;
        DO(i);
    }
}

static void in_s1(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_A:
        exit_s1(self);
        DO(a);
        enter_s1(self);
        return;
    case ON_B:
        DO(exit_s11);
        DO(b);
        DO(enter_s11);
        return;
    case ON_C:
        exit_s1(self);
        DO(c);
        enter_s2(self);
        return;
    case ON_D:
        if (self->flag) {
            break;
        }
        exit_s1(self);
        DO(exit_s);
        self->flag = true;
        DO(d);
        enter_s(self);
        return;
    case ON_F:
        exit_s1(self);
        DO(f);
        enter_s2(self);
        return;
    case ON_I:
        DO(i);
        return;
    default:
        break;
    }
    in_s(self, event);
}

static void in_s11(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_D:
        if (!self->flag) {
            break;
        }
        exit_s1(self);
        self->flag = false;
        DO(d);
        enter_s1(self);
        return;
    case ON_G:
        exit_s1(self);
        DO(g);
        enter_s2(self);
        return;
    case ON_H:
        exit_s1(self);
        DO(exit_s);
        DO(h);
        enter_s(self);
        return;
    default:
        break;
    }
    in_s1(self, event);
}

static void in_s2(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_C:
        exit_s2(self);
        DO(c);
        enter_s1(self);
        return;
    case ON_F:
        exit_s2(self);
        DO(f);
        enter_s1(self);
        return;
    case ON_I:
        if (self->flag) {
            break;
        }
        self->flag = true;
        DO(i);
        return;
    default:
        break;
    }
    in_s(self, event);
}

static void in_s21(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_A:
        exit_s21(self);
        DO(a);
        enter_s21(self);
        return;
    case ON_B:
        DO(exit_s211);
        DO(b);
        DO(enter_s211);
        return;
    case ON_G:
        exit_s2(self);
        DO(g);
        enter_s1(self);
        return;
    default:
        in_s2(self, event);
    }
}

static void in_s211(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_D:
        exit_s21(self);
        DO(d);
        enter_s21(self);
        return;
    case ON_H:
        exit_s2(self);
        DO(exit_s);
        DO(h);
        enter_s(self);
        return;
    default:
        in_s21(self, event);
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
