/* Files that are carried inside the compiler, so that they always match it wherever it is copied
 * to. The build makes each list with embed.sh, and ends it with a NULL name. */
#ifndef FSMC_BASE_EMBEDDED_H
#define FSMC_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name;
    const unsigned char *bytes;
    size_t length;
} EmbeddedFile;

extern const EmbeddedFile runtime_files[];
/* The viewer's, in the order in which they make up its page. */
extern const EmbeddedFile page_files[];

#endif
