/* Runs Graphviz's dot, with no shell. Its input and output are unnamed temporary files, so neither
 * side can block the other, and nothing is left behind. Its own messages go to standard error. */
#include "draw/draw.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char how_to_install[] =
    "images need Graphviz: install the package 'graphviz' (apt, dnf or brew), or choose -T dot, "
    "mermaid or plantuml";
static const char how_to_go_on[] =
    "if the machine is too large for Graphviz, draw a part with --depth or --focus; -T dot writes "
    "what it was given";

/* Returns 0, or the reason why dot did not start. */
static int start_dot(pid_t *child, FILE *input, FILE *output, char *format_option)
{
    char program[] = "dot";
    char *arguments[] = {program, format_option, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    if (error == 0) {
        error = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    }
    if (error == 0) {
        error = posix_spawnp(child, program, &actions, NULL, arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool run_dot(Diagnostics *diagnostics, FILE *input, FILE *output, const char *format)
{
    pid_t child = 0;
    int status = 0;
    int error = start_dot(&child, input, output, arena_printf(diagnostics->arena, "-T%s", format));
    while (error == 0 && waitpid(child, &status, 0) < 0) {
        error = errno == EINTR ? 0 : errno;
    }

    if (error != 0) {
        report_io_error(diagnostics, "cannot run 'dot': %s", strerror(error));
    } else if (WIFSIGNALED(status)) {
        report_io_error(diagnostics, "'dot' was ended by signal %d", WTERMSIG(status));
    } else if (WEXITSTATUS(status) != 0) {
        report_io_error(diagnostics, "'dot' failed with exit status %d", WEXITSTATUS(status));
    } else {
        return true;
    }
    report_note(diagnostics, (Span){0}, "%s", error != 0 ? how_to_install : how_to_go_on);
    return false;
}

static bool read_image(Buffer *image, Diagnostics *diagnostics, FILE *file)
{
    char block[BUFSIZ];
    bool readable = fseek(file, 0, SEEK_SET) == 0;
    while (readable && !feof(file)) {
        buffer_add_bytes(image, block, fread(block, 1, sizeof block, file));
        readable = !ferror(file);
    }
    if (readable && image->length > 0) {
        return true;
    }
    report_io_error(diagnostics, "'dot' gave no image");
    report_note(diagnostics, (Span){0}, "%s", how_to_go_on);
    return false;
}

bool draw_render(Buffer *image, Diagnostics *diagnostics, const Buffer *dot, const char *format)
{
    FILE *input = tmpfile();
    FILE *output = input ? tmpfile() : NULL;
    bool done = output && fputs(buffer_text(dot), input) >= 0 && fflush(input) == 0 &&
                fseek(input, 0, SEEK_SET) == 0;
    if (!done) {
        report_io_error(diagnostics, "cannot write a temporary file: %s", strerror(errno));
    }
    done = done && run_dot(diagnostics, input, output, format) &&
           read_image(image, diagnostics, output);
    if (input) {
        (void)fclose(input);
    }
    if (output) {
        (void)fclose(output);
    }
    return done;
}
