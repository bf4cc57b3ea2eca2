/* A vending machine at a prompt. This file is only the hardware and the customer: what to do with
 * a coin is decided in vending.fsm. Time passes when you say so. */
#include "vending.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "coin CENTS | select | jam | cancel | wait SECONDS | refill COUNT | quit";

void vending_action_dispense(vending *self)
{
    (void)self;
    puts("  The spiral turns.");
}

void vending_action_return_coin(vending *self)
{
    (void)self;
    puts("  The coin falls through.");
}

void vending_action_pay_out(vending *self, uint8_t cents)
{
    (void)self;
    printf("  %d cents rattle into the tray.\n", cents);
}

void vending_action_text_service(vending *self, vending_trouble trouble)
{
    (void)self;
    printf("  Text to the service company: %s.\n",
           trouble == VENDING_TROUBLE_EMPTY ? "sold out" : "jammed");
}

/* True if the line is `word`, a blank and a number from 0 to 255. */
static bool read_number(const char *line, const char *word, uint8_t *number)
{
    size_t length = strlen(word);
    if (strncmp(line, word, length) != 0 || line[length] != ' ') {
        return false;
    }
    char *end = NULL;
    long value = strtol(line + length, &end, 10);
    *number = (uint8_t)value;
    return end != line + length && *end == '\0' && value >= 0 && value <= UINT8_MAX;
}

static void press_select(vending *machine, bool product_falls)
{
    if (vending_send_select(machine) == FSMRT_IGNORED) {
        puts("  Nothing happens.");
    } else if (product_falls) {
        puts("  A can drops.");
        vending_send_dropped(machine);
    } else {
        puts("  The can sticks.");
        vending_tick(machine, vending_next_tick(machine));
    }
}

static void obey(vending *machine, const char *line)
{
    uint8_t number = 0;
    if (read_number(line, "coin", &number)) {
        vending_send_coin(machine, number);
    } else if (read_number(line, "refill", &number)) {
        vending_send_refill(machine, number);
    } else if (read_number(line, "wait", &number)) {
        vending_tick(machine, number * (fsmrt_time)(1000000 / VENDING_CLOCK_US));
    } else if (strcmp(line, "select") == 0 || strcmp(line, "jam") == 0) {
        press_select(machine, strcmp(line, "select") == 0);
    } else if (strcmp(line, "cancel") == 0) {
        vending_send_cancel(machine);
    } else {
        printf("  Try: %s\n", help);
    }
}

/* With --echo each command is printed, so that a visit read from a file looks like a typed one. */
int main(int argc, char **argv)
{
    bool echo = argc > 1 && strcmp(argv[1], "--echo") == 0;
    vending machine;
    vending_init(&machine);
    vending_start(&machine);
    printf("A can costs %d cents. Coins: 5, 10, 25.\n%s\n", VENDING_CONST_PRICE, help);

    for (;;) {
        char line[256];
        printf("[%s, credit %d, stock %d] ", vending_state_name(vending_current(&machine)),
               machine.credit, machine.stock);
        if (fflush(stdout) != 0 || !fgets(line, sizeof line, stdin)) {
            break;
        }
        line[strcspn(line, "\r\n")] = '\0';
        if (echo) {
            puts(line);
        }
        if (strcmp(line, "quit") == 0) {
            return EXIT_SUCCESS;
        }
        obey(&machine, line);
    }
    putchar('\n');
    return EXIT_SUCCESS;
}
