/* The actions of button.fsm. */
#define EACH_ACTION(X) X(press) X(hold) X(release)

#include "baseline.h"
