/* Files, on Windows. The program's manifest makes UTF-8 its code page, so the calls that take
 * `char` take UTF-8, as do the C library's. */
#include "platform/system.h"

#include "platform/path.h"
#include "platform/windows/win32.h"

#include <bcrypt.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>

enum { LONGEST_PATH = 32767 };

static const DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

static bool is_valid(HANDLE file)
{
    return succeeded(file != INVALID_HANDLE_VALUE); /* NOLINT(performance-no-int-to-ptr) */
}

/* It opens a folder too, and hinders no other program. */
static HANDLE open_existing(const char *path, DWORD access)
{
    return CreateFileA(path, access, share_all, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return ((uint64_t)high << 32U) | low;
}

static bool status_of_handle(HANDLE file, FileStatus *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *status = (FileStatus){.kind = FILE_IS_STREAM};
        return true;
    }
    if (!succeeded(GetFileInformationByHandle(file, &found))) {
        return false;
    }
    const FILETIME written = found.ftLastWriteTime;
    *status = (FileStatus){
        .kind =
            found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR,
        .device = found.dwVolumeSerialNumber,
        .inode = join_halves(found.nFileIndexHigh, found.nFileIndexLow),
        .size = (int64_t)join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .changed = (int64_t)join_halves(written.dwHighDateTime, written.dwLowDateTime)};
    return true;
}

/* Such as NUL, COM3 or a named pipe, which merely opening may use up. */
static bool names_device(const char *path)
{
    char full[MAX_PATH];
    const DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    return length > 0 && length < sizeof full && strncmp(full, "\\\\.\\", 4) == 0 &&
           path_drive_length(full + 4) == 0;
}

bool status_of_path(const char *path, FileStatus *status)
{
    if (names_device(path)) {
        *status = (FileStatus){.kind = FILE_IS_STREAM};
        return true;
    }
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (!is_valid(file)) {
        return false;
    }
    const bool found = status_of_handle(file, status);
    (void)CloseHandle(file);
    return found;
}

bool status_of_descriptor(int descriptor, FileStatus *status)
{
    HANDLE file = handle_of(descriptor);
    return is_valid(file) && status_of_handle(file, status);
}

bool is_link(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

const char *follow_links(Arena *arena, const char *path)
{
    const char *real = is_link(path) ? real_path(arena, path) : NULL;
    return real ? real : path;
}

const char *real_path(Arena *arena, const char *path)
{
    static const char local[] = "\\\\?\\";
    static const char remote[] = "\\\\?\\UNC\\";
    char real[LONGEST_PATH];
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (!is_valid(file)) {
        return NULL;
    }
    const DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
    (void)CloseHandle(file);
    if (length <= strlen(local) || length >= sizeof real) {
        return NULL;
    }
    return path_with_slashes(arena, strncmp(real, remote, strlen(remote)) == 0
                                        ? arena_printf(arena, "//%s", real + strlen(remote))
                                        : real + strlen(local));
}

bool make_folder(const char *path)
{
    return succeeded(CreateDirectoryA(path, NULL));
}

bool rename_over(const char *from, const char *to)
{
    return succeeded(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING));
}

/* A file that another program has open can gain a name, but not lose it again. */
bool make_hard_link(const char *path, const char *second)
{
    (void)path;
    (void)second;
    errno = ENOSYS;
    return false;
}

/* A new file inherits its folder's. */
void set_permissions(int descriptor, unsigned permissions)
{
    (void)descriptor;
    (void)permissions;
}

/* tmpfile would use the root of the drive, where few users may write. */
FILE *open_temporary(void)
{
    char folder[MAX_PATH + 1];
    char path[MAX_PATH + 1];
    if (!succeeded(GetTempPathA(sizeof folder, folder) != 0 &&
                   GetTempFileNameA(folder, "fsm", 0, path) != 0)) {
        return NULL;
    }
    const int descriptor = _open(path, _O_RDWR | _O_BINARY | _O_TEMPORARY);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
}

int open_to_follow(const char *path)
{
    HANDLE file = NULL;
    if (strcmp(path, "-") != 0) {
        file = open_existing(path, GENERIC_READ);
    } else if (!succeeded(DuplicateHandle(GetCurrentProcess(), handle_of(0), GetCurrentProcess(),
                                          &file, 0, FALSE, DUPLICATE_SAME_ACCESS))) {
        return -1;
    }
    if (!is_valid(file)) {
        return -1;
    }
    /* A read of a serial port then returns what has come. Anything else refuses the call. */
    (void)SetCommTimeouts(file, &(COMMTIMEOUTS){.ReadIntervalTimeout = MAXDWORD});
    return _open_osfhandle((intptr_t)file, _O_RDONLY | _O_NOINHERIT);
}

bool is_ready_to_read(int descriptor)
{
    HANDLE file = handle_of(descriptor);
    DWORD waiting = 0;
    if (GetFileType(file) == FILE_TYPE_PIPE) {
        return !PeekNamedPipe(file, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
    }
    if (GetFileType(file) == FILE_TYPE_DISK) {
        /* Wine's C library reads no more of a file that has once ended, until it seeks. */
        (void)_lseeki64(descriptor, 0, SEEK_CUR);
    }
    DWORD mode = 0;
    return !GetConsoleMode(file, &mode); /* a console does not say if it has a whole line */
}

/* Here a read does its own waiting. */
void wait_to_read(int descriptor)
{
    (void)descriptor;
}

bool get_random_bytes(unsigned char *bytes, size_t count)
{
    errno = EIO;
    return BCRYPT_SUCCESS(
        BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
