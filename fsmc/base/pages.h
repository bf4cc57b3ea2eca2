/* Zeroed blocks of memory. Large ones lie on huge pages where the system has them, which saves most
 * of the page faults, and most of the TLB's misses when they are read at random. */
#ifndef FSMC_BASE_PAGES_H
#define FSMC_BASE_PAGES_H

#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER 1
#endif
#endif

enum { HUGE_PAGE = 2 * 1024 * 1024 };

/* NULL if there is no memory for it. `size` is not near SIZE_MAX. */
void *pages_allocate(size_t size);
/* `size` is the one that it was allocated with. */
void pages_free(void *block, size_t size);

#endif
