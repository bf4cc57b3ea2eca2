/* Arm's MPS2 board with a Cortex-M3: start-up, SysTick and two UARTs. */
#include "board.h"

enum { CLOCK_HZ = 25000000, BAUD = 115200 };
enum { UART_TRANSMIT = 1, UART_RECEIVE = 2, UART_RECEIVE_INTERRUPT = 8 };
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_PROCESSOR_CLOCK = 4 };
enum { UART_IRQ = 0, RESET_REQUEST = 0x05FA0004 };

/* cortex_m.ld places these. */
extern volatile struct Uart {
    uint32_t data, full, control, interrupt, divider;
} uart, log_uart;
extern volatile struct SysTick {
    uint32_t control, reload, current;
} systick;
extern volatile uint32_t interrupt_enable, reset_control;
extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);
void reset(void);

static void restart(void)
{
    reset_control = RESET_REQUEST;
    for (;;) {
    }
}

void reset(void)
{
    const uint32_t *image = data_image;
    for (uint32_t *word = data_start; word < data_end; word++) {
        *word = *image++;
    }
    for (uint32_t *word = bss_start; word < bss_end; word++) {
        *word = 0;
    }
    main();
    restart();
}

static void on_uart(void)
{
    uart.interrupt = UART_RECEIVE;
    while (uart.full & UART_RECEIVE) {
        on_character((char)uart.data);
    }
}

/* Exception numbers, less one: the linker puts the stack's top in front of the table. */
enum { RESET, NMI, HARD_FAULT, SYSTICK = 14, FIRST_IRQ };

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    [RESET] = reset,
    [NMI] = restart,
    [HARD_FAULT] = restart,
    [SYSTICK] = on_millisecond,
    [FIRST_IRQ + UART_IRQ] = on_uart,
};

void board_init(void)
{
    uart.divider = CLOCK_HZ / BAUD;
    uart.control = UART_TRANSMIT | UART_RECEIVE | UART_RECEIVE_INTERRUPT;
    interrupt_enable = 1U << UART_IRQ;

    log_uart.divider = CLOCK_HZ / BAUD;
    log_uart.control = UART_TRANSMIT;

    systick.reload = CLOCK_HZ / 1000 - 1;
    systick.current = 0;
    systick.control = SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_PROCESSOR_CLOCK;
}

void board_write(char character)
{
    uart.data = (uint8_t)character;
    while (uart.full & UART_TRANSMIT) {
    }
}

void board_write_log(uint8_t byte)
{
    log_uart.data = byte;
    while (log_uart.full & UART_TRANSMIT) {
    }
}

void board_mask_interrupts(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
}

void board_unmask_interrupts(void)
{
    __asm__ volatile("cpsie i" ::: "memory");
}

/* A pending interrupt ends wfi even while it is masked. */
void board_unmask_and_sleep(void)
{
    __asm__ volatile("wfi\n cpsie i\n isb" ::: "memory");
}
