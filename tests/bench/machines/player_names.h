/* The events of player.fsm, in its order, and its actions. */
/* clang-format off */
#define EACH_EVENT(X) \
    X(ON_PLAY) X(ON_RESUME) X(ON_STOP) X(ON_PAUSE) X(ON_EJECT) X(ON_DETECT)
#define EACH_ACTION(X) \
    X(start_playback) X(resume_playback) X(pause_playback) X(stop_playback) X(open_drawer) \
    X(close_drawer) X(stop_and_open) X(read_disc) X(beep)
/* clang-format on */

#include "baseline.h"
