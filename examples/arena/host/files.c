/* Files. A draft is written beside its target, and renamed over it. */
#include "host/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* More than a save of the most agents, and an end to a file that has none. */
static const size_t MAX_FILE = (size_t)1 << 30;

static bool fail_to(const char *verb, const char *path, Problem *problem)
{
    return fail(problem, "cannot %s '%s': %s", verb, path, strerror(errno));
}

bool file_read(const char *path, Bytes *bytes, Problem *problem)
{
    *bytes = (Bytes){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail_to("read", path, problem);
    }
    size_t capacity = 2048;
    do {
        capacity *= 2;
        bytes->data = reallocate(bytes->data, capacity + 1, 1);
        bytes->length += fread(bytes->data + bytes->length, 1, capacity - bytes->length, stream);
    } while (bytes->length == capacity && capacity < MAX_FILE);
    bytes->data[bytes->length] = '\0';

    const bool too_long = bytes->length == capacity;
    errno = too_long ? EFBIG : errno;
    const bool ok = (!too_long && !ferror(stream)) || fail_to("read", path, problem);
    fclose(stream);
    if (!ok) {
        free(bytes->data);
        *bytes = (Bytes){0};
    }
    return ok;
}

static mode_t usual_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(Draft *draft, mode_t mode)
{
    char *real = realpath(draft->path, NULL);
    draft->target = real ? real : format_text("%s", draft->path);
    char *name = format_text("%s.XXXXXX", draft->target);
    const int descriptor = mkstemp(name);
    if (descriptor < 0) {
        free(name);
        return NULL;
    }
    draft->temporary = name;
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

bool draft_open(Draft *draft, const char *path, Problem *problem)
{
    *draft = (Draft){.path = path};
    struct stat old;
    if (stat(path, &old) != 0) {
        draft->stream = *path ? open_temporary(draft, usual_mode()) : NULL;
    } else if (!S_ISREG(old.st_mode)) {
        draft->stream = fopen(path, "wb");
    } else if (access(path, W_OK) == 0) {
        draft->stream = open_temporary(draft, old.st_mode & 0777);
    }
    if (!draft->stream) {
        fail_to("write", path, problem);
        draft_discard(draft);
    }
    return draft->stream != NULL;
}

bool draft_commit(Draft *draft, Problem *problem)
{
    bool ok = fflush(draft->stream) == 0 && !ferror(draft->stream);
    if (ok && draft->temporary) {
        ok = fsync(fileno(draft->stream)) == 0 && rename(draft->temporary, draft->target) == 0;
    }
    if (ok) {
        free(draft->temporary);
        draft->temporary = NULL;
    } else {
        fail_to("write", draft->path, problem);
    }
    draft_discard(draft);
    return ok;
}

void draft_discard(Draft *draft)
{
    if (draft->stream) {
        fclose(draft->stream);
    }
    if (draft->temporary) {
        unlink(draft->temporary);
    }
    free(draft->temporary);
    free(draft->target);
    *draft = (Draft){0};
}
