/* Plays a stream on an emulated Cortex-M0. Prints, in hexadecimal, a hash of the actions called and
 * the bytes of stack that were used below play(). */
#include "play.h"

enum { WRITE_STRING = 0x04, EXIT = 0x18, APPLICATION_EXIT = 0x20026, PAINTED_WORDS = 512 };

#define PAINT 0xA5C35A3CU

/* From the linker script. The emulator's loader puts the stream after its length. */
extern uint32_t stack_top[];
extern const uint32_t stream_length[];

bool hashing;
uint32_t action_hash;

static void semihost(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void print(uint32_t value)
{
    char text[] = "00000000\n";
    for (int digit = 7; digit >= 0; digit--, value >>= 4U) {
        text[digit] = "0123456789abcdef"[value & 15U];
    }
    semihost(WRITE_STRING, (uintptr_t)text);
}

/* Paints the free stack, plays, and returns how much of the paint is gone. */
static uint32_t stack_to_play(const uint8_t *stream, size_t count)
{
    volatile uint32_t *top = NULL;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= PAINTED_WORDS; i++) {
        top[-i] = PAINT;
    }
    play(stream, count);
    int words = PAINTED_WORDS;
    while (top[-words] == PAINT) {
        words--;
    }
    return (uint32_t)words * sizeof *top;
}

void reset(void);

/* The emulator starts with zeroed memory, and loads initialised data in place. */
void reset(void)
{
    const uint8_t *stream = (const uint8_t *)&stream_length[1];
    hashing = true;
    prepare(stream, stream_length[0]);
    const uint32_t stack = stack_to_play(stream, stream_length[0]);
    print(action_hash);
    print(stack);
    semihost(EXIT, APPLICATION_EXIT);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*start)(void);
} vectors = {stack_top, reset};
