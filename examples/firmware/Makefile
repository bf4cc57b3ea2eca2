# The lock for two microcontrollers. Besides a cross compiler, it needs only the host's fsmc.
FSMC ?= fsmc

# gnu99 rather than c99, because AVR's __flash is an extension.
FLAGS = -std=gnu99 -Os -Wall -Wextra -Ifsmrt -ffp-contract=off \
	-ffunction-sections -fdata-sections -Wl,--gc-sections
SOURCES = main.c lock.c
SHARED = $(SOURCES) lock.h board.h fsmrt/fsmrt.h
ARM_CC = arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb $(FLAGS) -nostartfiles --specs=nano.specs \
	-T cortex_m.ld
QEMU_FLAGS = -display none -monitor none -serial stdio -no-reboot

.PHONY: run-cortex-m run-avr view clean

cortex-m.elf: cortex_m.c cortex_m.ld $(SHARED)
	$(ARM_CC) -o $@ cortex_m.c $(SOURCES) fsmrt/*.c

recorded.elf: cortex_m.c cortex_m.ld recorded/lock.c $(SHARED)
	$(ARM_CC) -DRECORD -o $@ cortex_m.c main.c recorded/lock.c fsmrt/*.c

avr.elf: avr.c $(SHARED)
	avr-gcc -mmcu=atmega328p $(FLAGS) -o $@ avr.c $(SOURCES) fsmrt/*.c

%.c %.h %.dot: %.fsm
	$(FSMC) build $(FSMFLAGS) $<

recorded/lock.c: lock.fsm
	$(FSMC) build $(FSMFLAGS) --record -o recorded $<

fsmrt/fsmrt.h:
	$(FSMC) runtime -o fsmrt

run-cortex-m: cortex-m.elf
	qemu-system-arm -machine mps2-an385 $(QEMU_FLAGS) -kernel $<

run-avr: avr.elf
	qemu-system-avr -machine uno $(QEMU_FLAGS) -bios $<

# The second UART writes the log to a file, which the viewer follows until the lock is switched off.
view: recorded.elf
	: >lock.log
	$(FSMC) view lock.fsm lock.log --follow & trap "kill $$!" EXIT; trap exit INT TERM; \
	qemu-system-arm -machine mps2-an385 $(QEMU_FLAGS) -serial file:lock.log -kernel $<

clean:
	$(RM) -r *.elf lock.c lock.h lock.dot lock.log fsmrt recorded
