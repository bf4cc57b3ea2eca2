/* player.fsm with a handler for each state. What Playing and Paused share has its own. */
#include "player_names.h"

enum { EMPTY, OPEN, STOPPED, PLAYING, PAUSED };

struct bench {
    uint8_t state;
};

void baseline_start(struct bench *self)
{
    self->state = EMPTY;
}

static void in_closed(struct bench *self, unsigned event)
{
    if (event == ON_EJECT) {
        self->state = OPEN;
        DO(open_drawer);
    }
}

static void in_empty(struct bench *self, unsigned event)
{
    if (event == ON_DETECT) {
        self->state = STOPPED;
        DO(read_disc);
    } else {
        in_closed(self, event);
    }
}

static void in_stopped(struct bench *self, unsigned event)
{
    switch (event) {
    case ON_PLAY:
        self->state = PLAYING;
        DO(start_playback);
        break;
    case ON_STOP:
        DO(beep);
        break;
    default:
        in_closed(self, event);
    }
}

static void in_open(struct bench *self, unsigned event)
{
    if (event == ON_EJECT) {
        self->state = EMPTY;
        DO(close_drawer);
    }
}

static void in_spinning(struct bench *self, unsigned event)
{
    if (event == ON_STOP) {
        self->state = STOPPED;
        DO(stop_playback);
    } else if (event == ON_EJECT) {
        self->state = OPEN;
        DO(stop_and_open);
    }
}

static void in_playing(struct bench *self, unsigned event)
{
    if (event == ON_PAUSE) {
        self->state = PAUSED;
        DO(pause_playback);
    } else {
        in_spinning(self, event);
    }
}

static void in_paused(struct bench *self, unsigned event)
{
    if (event == ON_RESUME) {
        self->state = PLAYING;
        DO(resume_playback);
    } else {
        in_spinning(self, event);
    }
}

void baseline_dispatch(struct bench *self, unsigned event)
{
    switch (self->state) {
    case EMPTY:
        in_empty(self, event);
        break;
    case OPEN:
        in_open(self, event);
        break;
    case STOPPED:
        in_stopped(self, event);
        break;
    case PLAYING:
        in_playing(self, event);
        break;
    default:
        in_paused(self, event);
    }
}
