/* Errors and handles. */
#include "platform/windows/win32.h"

#include <errno.h>
#include <io.h>

/* The C library has such a table, but does not export it. */
static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_PIPE_BUSY:
        return EBUSY;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

bool succeeded(bool result)
{
    if (!result) {
        errno = errno_of(GetLastError());
    }
    return result;
}

HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

HANDLE handle_of_stream(FILE *stream)
{
    return handle_of(_fileno(stream));
}
