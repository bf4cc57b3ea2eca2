/* The ATmega328P of an Arduino Uno: timer 1 and the USART. */
#include "board.h"

#include <avr/interrupt.h>
#include <avr/io.h>

#define CLOCK_HZ 16000000UL
#define BAUD 9600UL
#define TIMER_PRESCALE 64UL

ISR(TIMER1_COMPA_vect, ISR_BLOCK)
{
    on_millisecond();
}

ISR(USART_RX_vect, ISR_BLOCK)
{
    on_character((char)UDR0);
}

void board_init(void)
{
    UBRR0 = CLOCK_HZ / 16 / BAUD - 1;
    UCSR0B = _BV(TXEN0) | _BV(RXEN0) | _BV(RXCIE0);

    OCR1A = CLOCK_HZ / TIMER_PRESCALE / 1000 - 1;
    TIMSK1 = _BV(OCIE1A);
    TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);

    sei();
}

void board_write(char character)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)character;
}

void board_mask_interrupts(void)
{
    cli();
}

void board_unmask_interrupts(void)
{
    sei();
}

/* A real chip could sleep_cpu() straight after sei(), but QEMU 7 never gets past that. */
void board_unmask_and_sleep(void)
{
    sei();
}
