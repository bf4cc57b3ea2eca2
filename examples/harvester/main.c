/* A morning's work for the harvester: a control loop, a crude model of the shafts and cylinders
 * that it moves, and a driver who follows a list. */
#include "harvester.h"

#include <stdio.h>

enum { CYCLE_MS = 100, RUN_MS = 32000, STROKE_CYCLES = 10, SPIN_UP_CYCLES = 4 };

typedef struct Shaft {
    const char *name;
    const bool *clutch;
    bool *engage;
    uint16_t *rpm;
    uint16_t full_rpm;
    bool was_driven;
} Shaft;

typedef struct Ram {
    const char *name;
    const bool *extend_valve;
    const bool *retract_valve;
    bool *home_sensor;
    bool *end_sensor;
    int stroke;
} Ram;

/* Each use of a submachine has its own fields, named after it. */
#define SHAFT(m, use, rpm)                                                     \
    {                                                                          \
#use, &(m).use##_clutch, &(m).use##_engage, &(m).use##_rpm, rpm, false \
    }
#define RAM(m, use)                                                                      \
    {                                                                                    \
#use, &(m).use##_extend_valve, &(m).use##_retract_valve, &(m).use##_home_sensor, \
            &(m).use##_end_sensor, 0                                                     \
    }
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static void tell(unsigned now, const char *who, const char *what)
{
    printf("%2u.%u s  %-15s %s\n", now / 1000, now % 1000 / 100, who, what);
}

static void turn(Shaft *shaft, unsigned now)
{
    if (*shaft->clutch != shaft->was_driven) {
        tell(now, shaft->name, *shaft->clutch ? "starts" : "stops");
    }
    shaft->was_driven = *shaft->clutch;
    int rpm = *shaft->rpm + (*shaft->clutch ? 1 : -1) * shaft->full_rpm / SPIN_UP_CYCLES;
    if (rpm >= 0 && rpm <= shaft->full_rpm) {
        *shaft->rpm = (uint16_t)rpm;
    }
}

static void push(Ram *ram, unsigned now)
{
    int stroke = ram->stroke + *ram->extend_valve - *ram->retract_valve;
    if (stroke != ram->stroke && stroke % STROKE_CYCLES == 0) {
        tell(now, ram->name, stroke == 0 ? "is in" : "is out");
    }
    ram->stroke = stroke;
    *ram->home_sensor = stroke <= 0;
    *ram->end_sensor = stroke >= STROKE_CYCLES;
}

static void switch_drives(Shaft *shafts, size_t count, bool on)
{
    for (size_t i = 0; i < count; i++) {
        *shafts[i].engage = on;
    }
}

/* Returns what the driver does at this moment, or NULL. */
static const char *drive(harvester *combine, Shaft *shafts, size_t count, unsigned now)
{
    switch (now) {
    case 0:
        combine->key = combine->seated = true;
        combine->engine_rpm = 1900;
        return "turns the key";
    case 3000:
        combine->wings_lever = combine->lid_lever = HARVESTER_LEVER_FORWARD;
        return "unfolds";
    case 5000:
        switch_drives(shafts, count, true);
        return "switches on every drive at once";
    case 12000:
        combine->tube_lever = HARVESTER_LEVER_FORWARD;
        return "swings the tube over the trailer";
    case 15000:
        combine->unloader_road_switch = true;
        return "knocks the road switch, which is refused";
    case 17000:
        return "drives into a wet patch, which chokes the drum";
    case 21000:
        switch_drives(shafts, count, false);
        return "switches off the drives";
    case 23000:
        combine->wings_lever = combine->lid_lever = HARVESTER_LEVER_BACK;
        combine->tube_lever = HARVESTER_LEVER_BACK;
        return "folds up";
    case 28000:
        combine->emergency_stop = true;
        return "hits the emergency stop";
    default:
        return NULL;
    }
}

int main(void)
{
    harvester combine;
    Shaft shafts[] = {
        SHAFT(combine, spreader, 500), SHAFT(combine, chopper, 3000), SHAFT(combine, elevator, 360),
        SHAFT(combine, fan, 1000),     SHAFT(combine, rotor, 700),    SHAFT(combine, drum, 900),
        SHAFT(combine, feeder, 400),   SHAFT(combine, knife, 600),    SHAFT(combine, reel, 40),
        SHAFT(combine, auger, 400),
    };
    Ram rams[] = {RAM(combine, wings), RAM(combine, lid), RAM(combine, ladder), RAM(combine, tube)};
    harvester_init(&combine);
    harvester_start(&combine);

    for (unsigned now = 0; now < RUN_MS; now += CYCLE_MS) {
        const char *deed = drive(&combine, shafts, COUNT(shafts), now);
        if (deed) {
            tell(now, "DRIVER", deed);
        }
        if (now >= 17000) {
            combine.drum_rpm = 0;
        }

        harvester before = combine;
        if (harvester_tick(&combine, CYCLE_MS) < 0) {
            return 1;
        }

        for (size_t i = 0; i < COUNT(shafts); i++) {
            turn(&shafts[i], now);
        }
        for (size_t i = 0; i < COUNT(rams); i++) {
            push(&rams[i], now);
        }
        if (combine.unloader_road_gear != before.unloader_road_gear) {
            tell(now, "road gear", combine.unloader_road_gear ? "engages" : "drops out");
        }
    }
    printf("The harvester is %s.\n", harvester_state_name(harvester_current(&combine)));
    return 0;
}
