/* How a button reaches the rest of the firmware. */
#ifndef KEYS_H
#define KEYS_H

#include <stdint.h>

typedef enum KeyGesture { KEY_CLICK, KEY_DOUBLE_CLICK, KEY_LONG_PRESS, KEY_REPEAT } KeyGesture;

void keys_post(uint8_t key, KeyGesture gesture);

#endif
