/* Reads the commands that name a file, whose path starts from the folder of the script. */
#include "sim/script_reader.h"

#include "platform/path.h"

#include <errno.h>
#include <stdlib.h>

enum { INCLUDE_DEPTH_LIMIT = 32 };

/* The rest of the line, with or without quotes. */
static const char *read_file_name(ScriptReader *reader)
{
    Span name = reader->rest;
    const char *text = reader->text;
    if (name.end - name.start > 1 && text[name.start] == '"' && text[name.end - 1] == '"') {
        name = (Span){name.source, name.start + 1, name.end - 1};
    }
    const char *written = span_text(reader->arena, name);
    if (*written == '\0' || strchr(written, '"') || strcmp(written, "-") == 0) {
        (void)script_expected(reader, "the name of a file");
        return NULL;
    }
    if (!reader->loader) {
        report_error(reader->diagnostics, reader->rest, "no file can be named here");
        return NULL;
    }
    return path_join(reader->arena, path_folder(reader->arena, name.source->path), written);
}

/* NULL if the file may be included. */
static const char *include_fault(const ScriptReader *reader, const char *identity)
{
    size_t depth = 0;
    if (!identity) {
        return "there is no such file";
    }
    for (const ScriptReader *outer = reader; outer; outer = outer->includer, depth++) {
        if (outer->identity && strcmp(outer->identity, identity) == 0) {
            return "it would include itself";
        }
    }
    if (depth > INCLUDE_DEPTH_LIMIT) {
        return "the includes are nested too deeply";
    }
    return *reader->bytes_included > SOURCE_SIZE_LIMIT
               ? "the included files add up to more than a script may hold"
               : NULL;
}

bool script_read_include(ScriptReader *reader, ScriptCommand *command)
{
    /* Even an empty file takes time to open. */
    enum { LEAST_CHARGE = 256 };
    (void)command;
    const char *path = read_file_name(reader);
    if (!path) {
        return false;
    }
    ScriptReader inner = *reader;
    inner.includer = reader;
    inner.identity = reader->loader->identify(reader->loader, reader->arena, path);
    const char *fault = include_fault(reader, inner.identity);
    if (fault) {
        report_error(reader->diagnostics, reader->rest, "cannot include '%s': %s", path, fault);
        return false;
    }
    const Source *source = source_read(reader->arena, reader->diagnostics, reader->loader, path);
    *reader->bytes_included += LEAST_CHARGE + (source ? source->length : 0);
    return source && reader->read_lines(&inner, source);
}

bool script_read_save(ScriptReader *reader, ScriptCommand *command)
{
    if (script_peek(reader) == '\0') {
        return true;
    }
    command->path = read_file_name(reader);
    return command->path != NULL;
}

static bool read_hexadecimal(ScriptReader *reader, ScriptCommand *command)
{
    const char *digits = span_text(reader->arena, reader->rest) + 2;
    const size_t count = strlen(digits);
    if (count % 2 != 0 || strspn(digits, "0123456789abcdefABCDEF") != count) {
        return script_expected(reader, "two hexadecimal digits for each byte");
    }
    Buffer *bytes = NEW(reader->arena, Buffer);
    *bytes = (Buffer){.bytes = NEW_ARRAY(reader->arena, char, count / 2), .length = count / 2};
    for (size_t i = 0; i < bytes->length; i++) {
        const char pair[] = {digits[2 * i], digits[(2 * i) + 1], '\0'};
        bytes->bytes[i] = (char)strtoul(pair, NULL, 16);
    }
    command->bytes = bytes;
    return true;
}

static bool is_saved_earlier(const ScriptReader *reader, const char *path)
{
    for (size_t i = reader->script->commands.count; i-- > 0;) {
        const ScriptCommand *earlier = &reader->script->commands.items[i];
        if (earlier->kind == SCRIPT_SAVE && earlier->path && strcmp(earlier->path, path) == 0) {
            return true;
        }
    }
    return false;
}

bool script_read_load(ScriptReader *reader, ScriptCommand *command)
{
    if (strncmp(&reader->text[reader->rest.start], "0x", 2) == 0) {
        return read_hexadecimal(reader, command);
    }
    if (!script_read_save(reader, command)) {
        return false;
    }
    if (!command->path || is_saved_earlier(reader, command->path)) {
        return true;
    }
    Buffer *bytes = NEW(reader->arena, Buffer);
    int error = *reader->bytes_included > SOURCE_SIZE_LIMIT ? EFBIG : ENOENT;
    if (error == ENOENT && reader->loader->identify(reader->loader, reader->arena, command->path)) {
        error = reader->loader->read(reader->loader, command->path, bytes);
    }
    const size_t length = bytes->length;
    *reader->bytes_included += length;
    char *kept = buffer_finish(bytes, reader->arena);
    *bytes = (Buffer){.bytes = kept, .length = length};
    if (error != 0) {
        report_error(reader->diagnostics, reader->rest, "cannot read '%s': %s", command->path,
                     strerror(error));
    }
    command->bytes = bytes;
    return error == 0;
}
