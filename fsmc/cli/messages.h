/* Prints diagnostics as "file:line:column: error: message", with the line and an underline. One
 * with no place is printed as "fsmc: error: message". */
#ifndef FSMC_CLI_MESSAGES_H
#define FSMC_CLI_MESSAGES_H

#include "base/diagnostics.h"

#include <stdio.h>

typedef struct MessagePrinter {
    DiagnosticHandler handler;
    FILE *stream;
    bool color;
} MessagePrinter;

MessagePrinter message_printer(FILE *stream);

#endif
