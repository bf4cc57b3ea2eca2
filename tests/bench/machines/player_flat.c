/* player.fsm as one nested switch. */
#include "player_names.h"

enum { EMPTY, OPEN, STOPPED, PLAYING, PAUSED };

struct bench {
    uint8_t state;
};

void baseline_start(struct bench *self)
{
    self->state = EMPTY;
}

#define GO(target, action)  \
    self->state = (target); \
    DO(action);             \
    return

void baseline_dispatch(struct bench *self, unsigned event)
{
    switch (self->state) {
    case EMPTY:
        switch (event) {
        case ON_EJECT:
            GO(OPEN, open_drawer);
        case ON_DETECT:
            GO(STOPPED, read_disc);
        default:
            return;
        }
    case OPEN:
        switch (event) {
        case ON_EJECT:
            GO(EMPTY, close_drawer);
        default:
            return;
        }
    case STOPPED:
        switch (event) {
        case ON_PLAY:
            GO(PLAYING, start_playback);
        case ON_EJECT:
            GO(OPEN, open_drawer);
        case ON_STOP:
            DO(beep);
            return;
        default:
            return;
        }
    case PLAYING:
        switch (event) {
        case ON_STOP:
            GO(STOPPED, stop_playback);
        case ON_PAUSE:
            GO(PAUSED, pause_playback);
        case ON_EJECT:
            GO(OPEN, stop_and_open);
        default:
            return;
        }
    default:
        switch (event) {
        case ON_RESUME:
            GO(PLAYING, resume_playback);
        case ON_STOP:
            GO(STOPPED, stop_playback);
        case ON_EJECT:
            GO(OPEN, stop_and_open);
        default:
            return;
        }
    }
}
