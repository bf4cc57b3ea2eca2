/* The events of samek.fsm, in its order, and its actions. */
/* clang-format off */
#define EACH_EVENT(X) \
    X(ON_A) X(ON_B) X(ON_C) X(ON_D) X(ON_E) X(ON_F) X(ON_G) X(ON_H) X(ON_I)
#define EACH_ACTION(X) \
    X(enter_s) X(exit_s) X(enter_s1) X(exit_s1) X(enter_s11) X(exit_s11) X(enter_s2) X(exit_s2) \
    X(enter_s21) X(exit_s21) X(enter_s211) X(exit_s211) X(a) X(b) X(c) X(d) X(e) X(f) X(g) X(h) \
    X(i)
/* clang-format on */

#include "baseline.h"
