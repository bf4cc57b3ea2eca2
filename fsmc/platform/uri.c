/* Percent-encoding, and the forms that editors give to a file's host and drive. */
#include "platform/uri.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdbool.h>
#include <strings.h>

/* A "%" that starts no escape stands for itself. NULL if the text would hold a NUL. */
static char *decode(Arena *arena, const char *text)
{
    Buffer plain = {0};
    for (; *text != '\0'; text++) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) &&
            isxdigit((unsigned char)text[2])) {
            buffer_add_char(&plain, (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16));
            text += 2;
        } else {
            buffer_add_char(&plain, *text);
        }
    }
    const size_t length = plain.length;
    char *decoded = buffer_finish(&plain, arena);
    return strlen(decoded) == length ? decoded : NULL;
}

static bool starts_with_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

static bool skip(char **text, const char *prefix)
{
    const bool matches = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += matches ? strlen(prefix) : 0;
    return matches;
}

char *uri_to_path(Arena *arena, const char *uri, PathStyle style)
{
    char *path = decode(arena, uri);
    if (path == NULL || !skip(&path, "file:") || path[0] != '/') {
        return NULL;
    }
    if (skip(&path, "///") || skip(&path, "//localhost/")) {
        path--;
    } else if (path[1] == '/') {
        return style == PATHS_WINDOWS ? path : NULL;
    }
    return style == PATHS_WINDOWS && starts_with_drive(path + 1) ? path + 1 : path;
}

char *uri_from_path(Arena *arena, const char *path, PathStyle style)
{
    const bool is_windows = style == PATHS_WINDOWS;
    const bool has_drive = is_windows && starts_with_drive(path);
    const bool has_host = is_windows && strspn(path, "/\\") >= 2;
    Buffer uri = {0};
    buffer_add(&uri, has_drive ? "file:///" : has_host ? "file:" : "file://");
    for (size_t i = 0; path[i] != '\0'; i++) {
        const int byte = is_windows && path[i] == '\\' ? '/' : (unsigned char)path[i];
        const bool is_plain = isalnum(byte) || strchr("/-._~", byte) || (has_drive && i == 1);
        buffer_printf(&uri, is_plain ? "%c" : "%%%02X", byte);
    }
    return buffer_finish(&uri, arena);
}
