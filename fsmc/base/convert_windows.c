/* Other encodings, through the code pages of Windows, which has no iconv. It converts a character
 * at a time, because Windows does not say where a longer text goes wrong. */
#include "base/unicode.h"

#include <windows.h>

/* MultiByteToWideChar takes neither, though they have numbers. */
enum { PAGE_UTF16LE = 1200, PAGE_UTF16BE = 1201 };

/* 0 if it is unknown. */
static UINT code_page(const char *encoding)
{
    static const struct {
        const char *name;
        UINT page;
    } names[] =
        {
            {"UTF-16LE", PAGE_UTF16LE},
            {"UTF-16BE", PAGE_UTF16BE},
            {"US-ASCII", 20127},
            {"ASCII", 20127},
            {"latin1", 28591},
            {"KOI8-R", 20866},
            {"KOI8-U", 21866},
            {"Shift_JIS", 932},
            {"EUC-JP", 20932},
            {"GB2312", 936},
            {"GBK", 936},
            {"GB18030", 54936},
            {"EUC-KR", 949},
            {"Big5", 950},
        },
      families[] = {{"ISO-8859-", 28590}, {"windows-", 0}, {"cp", 0}, {"IBM", 0}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (_stricmp(encoding, names[i].name) == 0) {
            return names[i].page;
        }
    }
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const size_t length = strlen(families[i].name);
        if (_strnicmp(encoding, families[i].name, length) == 0) {
            char *end = NULL;
            const UINT page = families[i].page + strtoul(encoding + length, &end, 10);
            return *end == '\0' && IsValidCodePage(page) ? page : 0;
        }
    }
    return 0;
}

/* Returns how many UTF-16 units the bytes are, or 0 if they are not whole characters. */
static int widen(UINT page, const unsigned char *bytes, int count, WCHAR *units)
{
    if (page != PAGE_UTF16LE && page != PAGE_UTF16BE) {
        return MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)bytes, count, units,
                                   2);
    }
    const int high = page == PAGE_UTF16LE;
    for (int i = 0; i + 1 < count; i += 2) {
        units[i / 2] = (WCHAR)((bytes[i + high] << 8) | bytes[i + 1 - high]);
    }
    return count % 2 == 0 ? count / 2 : 0;
}

/* Returns how many bytes the first character took, or 0. */
static size_t convert_one(Buffer *text, UINT page, const char *bytes, size_t length)
{
    for (size_t taken = 1; taken <= LONGEST_CHARACTER && taken <= length; taken++) {
        WCHAR units[2];
        char converted[2 * LONGEST_CHARACTER];
        const int count = widen(page, (const unsigned char *)bytes, (int)taken, units);
        const int size = count == 0
                             ? 0
                             : WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count,
                                                   converted, sizeof converted, NULL, NULL);
        if (size > 0) {
            buffer_add_bytes(text, converted, (size_t)size);
            return taken;
        }
    }
    return 0;
}

Conversion utf8_convert(Buffer *text, const char *encoding, const char *bytes, size_t length)
{
    const UINT page = code_page(encoding);
    if (page == 0) {
        return CONVERSION_UNKNOWN;
    }
    for (size_t done = 0; done < length;) {
        const size_t taken = convert_one(text, page, bytes + done, length - done);
        if (taken == 0) {
            return CONVERSION_CUT_SHORT;
        }
        done += taken;
    }
    return CONVERSION_WHOLE;
}
