/* What main.c needs of a microcontroller, and the two calls that its interrupts make. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* Starts the serial port and a millisecond timer, with interrupts on. */
void board_init(void);
void board_write(char character);
/* To a second serial port, which only the Cortex-M has. */
void board_write_log(uint8_t byte);

void board_mask_interrupts(void);
void board_unmask_interrupts(void);
/* Unmasks interrupts and may sleep until the next, without missing one that came while masked. */
void board_unmask_and_sleep(void);

void on_millisecond(void);
void on_character(char character);

#endif
