/* The runtime's sources, carried inside the compiler so that they always match the code that it
 * generates, wherever it is copied to. The build makes the definition with embed.sh. */
#ifndef FSMC_CLI_EMBEDDED_H
#define FSMC_CLI_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name;
    const unsigned char *bytes;
    size_t length;
} EmbeddedFile;

/* Ends with a NULL name. */
extern const EmbeddedFile runtime_files[];

#endif
