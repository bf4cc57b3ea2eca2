/* The few macros that any file may need. */
#ifndef FSMC_BASE_MACROS_H
#define FSMC_BASE_MACROS_H

#include <assert.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__) && !defined(__clang__)
/* There a plain "printf" means Microsoft's dialect, though the calls go to MinGW's standard one. */
#define PRINTF_LIKE(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first)
#endif

/* Follows a switch in which every case returns. Such a switch has no `default`, so that the C
 * compiler reports a kind that it does not handle. */
#define UNREACHABLE() abort()

#endif
