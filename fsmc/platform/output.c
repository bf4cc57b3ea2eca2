/* Each file is written under a temporary name beside its destination, and only when all of them are
 * complete are they renamed into place. Signals wait meanwhile, and one that has arrived undoes the
 * work before it is delivered. Streams (standard output, devices, pipes) cannot be undone and may
 * block, so they are written first, while signals still get through. */
#include "platform/output.h"

#include "platform/interrupts.h"
#include "platform/path.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Destination {
    const OutputFile *file;
    const char *path; /* with symbolic links followed, so that a link stays one */
    bool is_stream;
    bool exists;
    FileStatus status;
    const char *temporary; /* the new bytes, until they are in place */
    const char *backup;    /* the old file, until all are in place */
    bool placed;
} Destination;

typedef struct Commit {
    Output *output;
    Destination *destinations;
    size_t count;
    VECTOR(const char *) made_folders;
    unsigned names_tried;
} Commit;

void output_protect(Output *output, const char *input_path)
{
    PUSH(output->arena, output->inputs, input_path);
}

void output_add(Output *output, const char *path, const void *bytes, size_t length)
{
    OutputFile file = {arena_copy_text(output->arena, path, strlen(path)), bytes, length};
    PUSH(output->arena, output->files, file);
}

void output_add_buffer(Output *output, const char *path, Buffer *buffer)
{
    size_t length = buffer->length;
    output_add(output, path, buffer_finish(buffer, output->arena), length);
}

static bool is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

static bool refuse(const Commit *commit, const Destination *destination, const char *reason)
{
    Diagnostics *diagnostics = commit->output->diagnostics;
    if (is_standard(destination->file->path)) {
        report_io_error(diagnostics, "cannot write to standard output: %s", reason);
    } else {
        report_io_error(diagnostics, "cannot write '%s': %s", destination->file->path, reason);
    }
    return false;
}

static bool fail(const Commit *commit, const Destination *destination)
{
    return refuse(commit, destination, strerror(errno));
}

static bool is_input(const Output *output, const FileStatus *file)
{
    for (size_t i = 0; i < output->inputs.count; i++) {
        const char *path = output->inputs.items[i];
        bool standard = is_standard(path) || strcmp(path, STANDARD_INPUT_NAME) == 0;
        FileStatus input;
        if ((standard ? status_of_descriptor(STDIN_FILENO, &input)
                      : status_of_path(path, &input)) &&
            is_same_file(&input, file)) {
            return true;
        }
    }
    return false;
}

static bool is_standard_output(const FileStatus *file)
{
    FileStatus standard;
    return status_of_descriptor(STDOUT_FILENO, &standard) && is_same_file(&standard, file);
}

static bool examine(const Commit *commit, Destination *destination)
{
    const char *path = destination->file->path;
    destination->path = path;
    destination->is_stream = is_standard(path);
    if (destination->is_stream) {
        return true;
    }
    destination->exists = status_of_path(path, &destination->status);
    if (!destination->exists && (errno != ENOENT || *path_name(path) == '\0')) {
        return fail(commit, destination);
    }
    if (destination->exists) {
        if (destination->status.kind == FILE_IS_FOLDER) {
            return refuse(commit, destination, "it is a folder");
        }
        if (destination->status.kind == FILE_IS_REGULAR &&
            is_input(commit->output, &destination->status)) {
            return refuse(commit, destination, "it is also an input");
        }
        /* "/dev/stdout" may lead to a regular file, which its opener expects to stay. */
        if (is_standard_output(&destination->status)) {
            destination->path = "-";
        }
        destination->is_stream =
            destination->status.kind == FILE_IS_STREAM || is_standard(destination->path);
        if (!destination->is_stream && access(path, W_OK) != 0) {
            return fail(commit, destination);
        }
    }
    if (!destination->is_stream) {
        destination->path = follow_links(commit->output->arena, path);
    }
    return true;
}

static bool write_all(int descriptor, const OutputFile *file)
{
    for (size_t done = 0; done < file->length;) {
        const size_t rest = file->length - done;
        ssize_t written =
            write(descriptor, file->bytes + done, rest < INT_MAX ? (unsigned)rest : INT_MAX);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

static bool write_and_close(const Commit *commit, const Destination *destination, int descriptor)
{
    bool written = write_all(descriptor, destination->file) || fail(commit, destination);
    bool closed = close(descriptor) == 0;
    return written && (closed || fail(commit, destination));
}

static bool write_stream(const Commit *commit, const Destination *destination)
{
    if (is_standard(destination->path)) {
        return (fflush(stdout) == 0 && write_all(STDOUT_FILENO, destination->file)) ||
               fail(commit, destination);
    }
    int descriptor = open(destination->path, O_WRONLY);
    return descriptor < 0 ? fail(commit, destination)
                          : write_and_close(commit, destination, descriptor);
}

/* Makes the folder that `path` is in, and those around that, as far as they are missing. */
static bool make_folders(Commit *commit, const char *path)
{
    Arena *arena = commit->output->arena;
    const char *folder = path_parent(arena, path);
    if (strlen(folder) == strlen(path) || *folder == '\0' || access(folder, F_OK) == 0) {
        return true;
    }
    if (!make_folders(commit, folder)) {
        return false;
    }
    if (!make_folder(folder)) {
        return errno == EEXIST;
    }
    PUSH(arena, commit->made_folders, folder);
    return true;
}

/* A name beside the destination that nothing has. */
static const char *spare_name(Commit *commit, const Destination *destination)
{
    Arena *arena = commit->output->arena;
    const char *name = NULL;
    do {
        name = arena_printf(arena, "%s.fsmc-%ld-%u", path_folder(arena, destination->path),
                            (long)getpid(), commit->names_tried++);
    } while (is_link(name) || access(name, F_OK) == 0);
    return name;
}

static bool write_temporary(Commit *commit, Destination *destination)
{
    if (!make_folders(commit, destination->path)) {
        return fail(commit, destination);
    }
    const char *name = spare_name(commit, destination);
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0) {
        return fail(commit, destination);
    }
    destination->temporary = name;
    if (destination->exists) {
        set_permissions(descriptor, destination->status.permissions);
    }
    return write_and_close(commit, destination, descriptor);
}

/* Two names for one file are plain only once the first is in place. */
static bool is_earlier_output(const Commit *commit, const Destination *destination)
{
    FileStatus status;
    if (!status_of_path(destination->path, &status)) {
        return false;
    }
    for (const Destination *other = commit->destinations; other < destination; other++) {
        FileStatus placed;
        if (other->placed && status_of_path(other->path, &placed) &&
            is_same_file(&placed, &status)) {
            return true;
        }
    }
    return false;
}

static bool put_in_place(Commit *commit, Destination *destination)
{
    if (is_earlier_output(commit, destination)) {
        return refuse(commit, destination, "it is also another output");
    }
    if (destination->exists) {
        /* A second link leaves no moment without the file, but not every file system has them. */
        const char *backup = spare_name(commit, destination);
        if (!make_hard_link(destination->path, backup) && !rename_over(destination->path, backup)) {
            return fail(commit, destination);
        }
        destination->backup = backup;
    }
    if (!rename_over(destination->temporary, destination->path)) {
        return fail(commit, destination);
    }
    destination->temporary = NULL;
    destination->placed = true;
    return true;
}

static bool for_each_file(Commit *commit, bool (*step)(Commit *, Destination *))
{
    for (size_t i = 0; i < commit->count; i++) {
        if (!commit->destinations[i].is_stream && !step(commit, &commit->destinations[i])) {
            return false;
        }
    }
    return true;
}

static bool undo(Commit *commit, Destination *destination)
{
    if (destination->temporary) {
        unlink(destination->temporary);
    }
    if (destination->backup && !rename_over(destination->backup, destination->path)) {
        report_io_error(commit->output->diagnostics, "cannot restore '%s' from '%s': %s",
                        destination->path, destination->backup, strerror(errno));
        destination->backup = NULL;
    } else if (!destination->backup && destination->placed) {
        unlink(destination->path);
    }
    return true;
}

/* Needed after an undo too: renaming one link onto another of the same file leaves both. */
static bool drop_backup(Commit *commit, Destination *destination)
{
    (void)commit;
    if (destination->backup) {
        unlink(destination->backup);
    }
    return true;
}

static bool not_interrupted(const Commit *commit)
{
    if (is_interrupted()) {
        report_io_error(commit->output->diagnostics, "no file was written");
        return false;
    }
    return true;
}

static bool replace_files(Commit *commit)
{
    interrupts_hold();
    bool done = for_each_file(commit, write_temporary) && for_each_file(commit, put_in_place) &&
                not_interrupted(commit);
    if (!done) {
        for_each_file(commit, undo);
    }
    for_each_file(commit, drop_backup);
    for (size_t i = commit->made_folders.count; !done && i > 0; i--) {
        rmdir(commit->made_folders.items[i - 1]);
    }
    diagnostics_flush(commit->output->diagnostics); /* a held interrupt ends the process next */
    interrupts_release();
    return done;
}

bool output_commit(Output *output)
{
    Commit commit = {.output = output, .count = output->files.count};
    commit.destinations = NEW_ARRAY(output->arena, Destination, commit.count);
    output->files.count = 0;
    for (size_t i = 0; i < commit.count; i++) {
        commit.destinations[i].file = &output->files.items[i];
        if (!examine(&commit, &commit.destinations[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < commit.count; i++) {
        if (commit.destinations[i].is_stream && !write_stream(&commit, &commit.destinations[i])) {
            return false;
        }
    }
    return replace_files(&commit);
}
