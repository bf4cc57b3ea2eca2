/* AddressSanitizer watches only the heap, so under it every block comes from there. */
#define _DEFAULT_SOURCE /* NOLINT: the C library's own name, for madvise */

#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(MADV_HUGEPAGE) && !defined(ADDRESS_SANITIZER)

static size_t round_up(size_t size)
{
    return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

/* A huge page must be aligned, so one more is mapped, and what lies outside is given back. */
void *pages_allocate(size_t size)
{
    if (size < HUGE_PAGE) {
        return calloc(1, size);
    }
    const size_t kept = round_up(size);
    char *mapped =
        mmap(NULL, kept + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return NULL;
    }
    const size_t before = round_up((uintptr_t)mapped) - (uintptr_t)mapped;
    if (before > 0) {
        (void)munmap(mapped, before);
    }
    (void)munmap(mapped + before + kept, HUGE_PAGE - before);
    (void)madvise(mapped + before, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return mapped + before;
}

void pages_free(void *block, size_t size)
{
    if (size < HUGE_PAGE) {
        free(block);
    } else {
        (void)munmap(block, round_up(size));
    }
}

#else

void *pages_allocate(size_t size)
{
    return calloc(1, size);
}

void pages_free(void *block, size_t size)
{
    (void)size;
    free(block);
}

#endif
