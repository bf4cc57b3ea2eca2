/* vsnprintf, but quicker for the conversions that generated text is made of. */
#ifndef FSMC_BASE_FORMAT_H
#define FSMC_BASE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first)
#endif

/* Returns the length of the whole text, or SIZE_MAX if the C library cannot make it. The text and
 * a NUL are in `out` only if that length is less than `room`. */
size_t format_into(char *out, size_t room, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

#endif
