/* The nRF51 of qemu's micro:bit. The end of its flash is kept for the stream. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 192K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(reset)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text* .rodata*) } > FLASH
    .data : { *(.data*) } > RAM
    .bss : { *(.bss*) } > RAM
}
stream_length = ORIGIN(FLASH) + LENGTH(FLASH);
stack_top = ORIGIN(RAM) + LENGTH(RAM);
