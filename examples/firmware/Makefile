# The lock for two microcontrollers. Besides a cross compiler, it needs only the host's fsmc.
FSMC ?= fsmc

# gnu99 rather than c99, because AVR's __flash is an extension.
FLAGS = -std=gnu99 -Os -Wall -Wextra -Ifsmrt -ffp-contract=off \
	-ffunction-sections -fdata-sections -Wl,--gc-sections
SOURCES = main.c lock.c
SHARED = $(SOURCES) lock.h board.h fsmrt/fsmrt.h
QEMU_FLAGS = -display none -monitor none -serial stdio -no-reboot

.PHONY: run-cortex-m run-avr clean

cortex-m.elf: cortex_m.c cortex_m.ld $(SHARED)
	arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb $(FLAGS) -nostartfiles --specs=nano.specs \
		-T cortex_m.ld -o $@ cortex_m.c $(SOURCES) fsmrt/*.c

avr.elf: avr.c $(SHARED)
	avr-gcc -mmcu=atmega328p $(FLAGS) -o $@ avr.c $(SOURCES) fsmrt/*.c

%.c %.h %.dot: %.fsm
	$(FSMC) build $(FSMFLAGS) $<

fsmrt/fsmrt.h:
	$(FSMC) runtime -o fsmrt

run-cortex-m: cortex-m.elf
	qemu-system-arm -machine mps2-an385 $(QEMU_FLAGS) -kernel $<

run-avr: avr.elf
	qemu-system-avr -machine uno $(QEMU_FLAGS) -bios $<

clean:
	$(RM) -r *.elf lock.c lock.h lock.dot fsmrt
