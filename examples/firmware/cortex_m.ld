/* The memory and the few registers of an MPS2 board with the AN385 image. */
MEMORY
{
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw)   : ORIGIN = 0x20000000, LENGTH = 64K
}

uart = 0x40004000;
log_uart = 0x40005000;
systick = 0xE000E010;
interrupt_enable = 0xE000E100;
reset_control = 0xE000ED0C;

ENTRY(reset)

SECTIONS
{
    .text : {
        LONG(ORIGIN(ram) + LENGTH(ram))
        KEEP(*(.vectors))
        *(.text* .rodata*)
    } > flash

    .data : ALIGN(4) {
        data_start = .;
        *(.data*)
        data_end = ALIGN(4);
    } > ram AT > flash
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(4) {
        bss_start = .;
        *(.bss* COMMON)
        bss_end = ALIGN(4);
    } > ram
}
