/* Generated headers are included from C and C++, after any standard header, so a name is free only
 * if it is free in all of those. */
#include "base/c_names.h"

#include "base/buffer.h"

#include <stdbool.h>
#include <string.h>

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char *separate_words(Arena *arena, const char *name, bool upper)
{
    Buffer out = {0};
    for (size_t i = 0; name[i] != '\0'; i++) {
        char c = name[i];
        if (i > 0 && is_upper(c) && (is_lower(name[i - 1]) || is_digit(name[i - 1]))) {
            buffer_add_char(&out, '_');
        }
        if (c == '.') {
            c = '_';
        } else if (upper && is_lower(c)) {
            c = (char)(c - 'a' + 'A');
        } else if (!upper && is_upper(c)) {
            c = (char)(c - 'A' + 'a');
        }
        buffer_add_char(&out, c);
    }
    return buffer_finish(&out, arena);
}

char *c_name_upper(Arena *arena, const char *name)
{
    return separate_words(arena, name, true);
}

char *c_name_lower(Arena *arena, const char *name)
{
    return separate_words(arena, name, false);
}

/* In a pattern, "#" stands for one or more digits and a final "*" for anything. */
static bool matches(const char *pattern, const char *name)
{
    for (; *pattern != ' ' && *pattern != '*'; pattern++) {
        if (*pattern == '#' && is_digit(*name)) {
            name += strspn(name, "0123456789");
        } else if (*pattern == *name) {
            name++;
        } else {
            return false;
        }
    }
    return *pattern == '*' || *name == '\0';
}

/* Each pattern of a list starts with a letter and ends with a blank. */
static bool is_listed(const char *list, const char *name)
{
    for (const char *at = strchr(list, name[0]); at && *at != '\0'; at = strchr(at + 1, name[0])) {
        if ((at == list || at[-1] == ' ') && matches(at, name)) {
            return true;
        }
    }
    return false;
}

typedef struct NameGroup {
    const char *what;
    const char *patterns;
} NameGroup;

static const NameGroup taken_everywhere[] = {
    {"a keyword of C",
     "alignas alignof asm auto bool break case char const constexpr continue default do double "
     "else enum extern false float for goto if inline int long nullptr register restrict return "
     "short signed sizeof static static_assert struct switch thread_local true typedef typeof "
     "typeof_unqual union unsigned void volatile while "},
    {"a keyword of C++",
     "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield "
     "compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export "
     "friend mutable namespace new noexcept not not_eq operator or or_eq private protected public "
     "reinterpret_cast requires static_cast template this throw try typeid typename using virtual "
     "wchar_t xor xor_eq "},
    {"a standard macro",
     "NULL EOF WEOF BUFSIZ FILENAME_MAX FOPEN_MAX L_tmpnam TMP_MAX SEEK_CUR SEEK_END SEEK_SET "
     "stdin stdout stderr errno EDOM EILSEQ ERANGE EXIT_FAILURE EXIT_SUCCESS RAND_MAX MB_CUR_MAX "
     "MB_LEN_MAX CLOCKS_PER_SEC TIME_UTC NDEBUG assert offsetof setjmp va_arg va_copy va_end "
     "va_start noreturn complex imaginary I NAN INFINITY HUGE_VAL* math_errhandling MATH_ERR* "
     "FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO M_PI M_E LC_ALL LC_COLLATE LC_CTYPE "
     "LC_MONETARY LC_NUMERIC LC_TIME SIG_DFL SIG_ERR SIG_IGN SIGABRT SIGFPE SIGILL SIGINT SIGSEGV "
     "SIGTERM DECIMAL_DIG FLT_RADIX FLT_ROUNDS FLT_EPSILON FLT_DIG FLT_MIN FLT_MAX DBL_EPSILON "
     "DBL_DIG DBL_MIN DBL_MAX linux unix i386 AVR "},
    {"a standard macro",
     "CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN "
     "INT_MAX UINT_MAX LONG_MIN LONG_MAX ULONG_MAX LLONG_MIN LLONG_MAX ULLONG_MAX INT#_MIN "
     "INT#_MAX INT#_C INT#_WIDTH UINT#_MAX UINT#_C UINT#_WIDTH INT_LEAST#_* UINT_LEAST#_* "
     "INT_FAST#_* UINT_FAST#_* INTPTR_* UINTPTR_* INTMAX_* UINTMAX_* PTRDIFF_* SIG_ATOMIC_* "
     "SIZE_MAX SIZE_WIDTH WCHAR_* WINT_* "},
    {"a standard type",
     "size_t ptrdiff_t max_align_t nullptr_t int#_t uint#_t int_least#_t uint_least#_t int_fast#_t "
     "uint_fast#_t intptr_t uintptr_t intmax_t uintmax_t "},
    {"reserved for the runtime", "fsmrt_* FSMRT_* "},
};

const char *c_name_taken_for_symbol(const char *name)
{
    if (name[0] == '_' && (name[1] == '_' || is_upper(name[1]))) {
        return "reserved for the C compiler";
    }
    for (size_t i = 0; i < COUNT_OF(taken_everywhere); i++) {
        if (is_listed(taken_everywhere[i].patterns, name)) {
            return taken_everywhere[i].what;
        }
    }
    return NULL;
}

const char *c_name_taken_for_field(const char *name)
{
    if (strcmp(name, "self") == 0) {
        return "the name of the instance in generated functions";
    }
    if (strcmp(name, "fsm") == 0) {
        return "the name of an instance's private part";
    }
    return c_name_taken_for_symbol(name);
}

const char *c_name_taken_for_machine(const char *name)
{
    if (name[0] == '_') {
        return "reserved for the C compiler";
    }
    if (is_listed("fsmrt Fsmrt FSMRT ", name)) {
        return "reserved for the runtime";
    }
    if (is_listed("main std memcpy memset ", name)) {
        return "a name that every C or C++ program needs";
    }
    return strcmp(name, "fsm") == 0 ? NULL : c_name_taken_for_field(name);
}

/* Only the names that a person might choose. Each header defines thousands more. */
static const NameGroup platform_macros[] = {
    {"<Arduino.h>",
     "HIGH LOW INPUT OUTPUT INPUT_PULLUP INPUT_PULLDOWN CHANGE RISING FALLING DISABLED DEFAULT "
     "EXTERNAL INTERNAL SERIAL DISPLAY LSBFIRST MSBFIRST LED_BUILTIN PI HALF_PI TWO_PI EULER "
     "DEG_TO_RAD RAD_TO_DEG BIN OCT DEC HEX B0 B1 B10 B11 F_CPU PROGMEM EEMEM PIN_A# TIMER#A "
     "TIMER#B TIMER#C TIMER2 "},
    {"<avr/io.h>",
     "SP SPH SPL SREG XH XL YH YL ZH ZL SE SM# CS# INT# PA# PB# PC# PD# PIN# PINA PINB PINC PIND "
     "PORT# PORTA PORTB PORTC PORTD DD# DDRA DDRB DDRC DDRD ADC ADCH ADCL ADEN ADMUX MUX# ACD ACI "
     "ACO CAL# CPHA CPOL MSTR SPE SPIE SPIF PRR PUD WDE BODS FUSES LOCKBITS RAMSTART RAMEND "
     "FLASHEND TCNT# ICR# OCR#A OCR#B TOV# UDR# UBRR# RXC# TXC# RXEN# TXEN# FE# EECR EEDR EEAR "
     "TWCR TWDR TWSR SPCR SPDR SPSR MCUCR MCUSR OSCCAL "},
    {"the CMSIS device headers of Cortex-M chips",
     "NVIC SCB SysTick MPU FPU ITM DWT CoreDebug RCC PWR FLASH CRC RTC RNG DAC CAN USB EXTI SYSCFG "
     "IWDG WWDG GPIOA GPIOB GPIOC GPIOD GPIOE GPIOF ADC# CAN# DAC# DMA# I2C# SPI# TIM# UART# "
     "USART# "},
    {"<windows.h>",
     "near far pascal cdecl hyper small interface environ exception_code exception_info h_addr "
     "h_errno s_addr s_host s_net NEAR FAR PASCAL CDECL IN OUT OPTIONAL CONST VOID CALLBACK WINAPI "
     "TRUE FALSE ERROR NO_ERROR NOERROR DELETE IGNORE INFINITE ABSOLUTE RELATIVE ALTERNATE WINDING "
     "OPAQUE TRANSPARENT DIFFERENCE DUPLICATE REGISTERED REGISTERING PASSTHROUGH PLANES PURE THIS "
     "STRICT SYNCHRONIZE INTERFACE MAX_PATH WAIT_TIMEOUT WAIT_FAILED STILL_ACTIVE "},
    {"<X11/Xlib.h>",
     "None Always Success Status Bool True False Above Below Opposite Complex Convex Unsorted "
     "KeyPress KeyRelease ButtonPress ButtonRelease Button# FocusIn FocusOut Expose CurrentTime "},
};

const char *c_name_platform_macro(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(platform_macros); i++) {
        if (is_listed(platform_macros[i].patterns, name)) {
            return platform_macros[i].what;
        }
    }
    return NULL;
}
