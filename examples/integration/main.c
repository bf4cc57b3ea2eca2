#include "door.h"

#include <stdio.h>

int main(void)
{
    door front;
    door_init(&front);
    door_start(&front);
    door_send_push(&front);

    int seconds = 0;
    for (; door_in(&front, DOOR_STATE_OPEN); seconds++) {
        door_tick(&front, 1000);
    }
    printf("open for %d s\n", seconds);
    return 0;
}
