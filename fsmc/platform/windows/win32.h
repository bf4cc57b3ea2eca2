/* Between the calls of Windows and the C library's, which the rest of fsmc speaks in. */
#ifndef FSMC_PLATFORM_WINDOWS_WIN32_H
#define FSMC_PLATFORM_WINDOWS_WIN32_H

#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

/* Returns its argument, and if that is false sets errno from the last call's error. */
bool succeeded(bool result);
HANDLE handle_of(int descriptor);
HANDLE handle_of_stream(FILE *stream);

#endif
