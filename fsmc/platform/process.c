/* The child's input and output are unnamed temporary files, so neither side can block the other,
 * and nothing is left behind. Interrupts are held meanwhile, so that the child is ended first. */
#include "platform/process.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/interrupts.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Pauses start short and double, so that a quick program is not waited for long. */
static const double shortest_pause = 0.0005;
static const double longest_pause = 0.02;

/* posix_spawn wants them without const. */
static char **copy_arguments(Arena *arena, const char *const *arguments)
{
    VECTOR(char *) copies = {0};
    for (; *arguments; arguments++) {
        PUSH(arena, copies, arena_copy_text(arena, *arguments, strlen(*arguments)));
    }
    PUSH(arena, copies, NULL);
    return copies.items;
}

/* Returns 0, or the reason why it did not start. */
static int start(pid_t *child, const ProcessRequest *request, FILE *input, FILE *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none_held;
    if (posix_spawn_file_actions_init(&actions) != 0 || posix_spawnattr_init(&attributes) != 0 ||
        sigemptyset(&none_held) != 0 || posix_spawnattr_setsigmask(&attributes, &none_held) != 0 ||
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO) != 0 ||
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO) != 0 ||
        (request->captures_errors &&
         posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO) != 0)) {
        out_of_memory();
    }
    Arena arena = {0};
    const int error = posix_spawnp(child, request->arguments[0], &actions, &attributes,
                                   copy_arguments(&arena, request->arguments), environ);
    arena_free(&arena);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    return error;
}

static ProcessEnd wait_for(pid_t child, const ProcessRequest *request)
{
    const double started = clock_seconds();
    double pause = shortest_pause;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
        if (is_interrupted() ||
            (request->keep_waiting &&
             !request->keep_waiting(request->listener, clock_seconds() - started))) {
            (void)kill(child, SIGKILL);
            (void)waitpid(child, NULL, 0);
            return (ProcessEnd){PROCESS_STOPPED, 0};
        }
        clock_sleep(pause);
        pause = pause * 2 < longest_pause ? pause * 2 : longest_pause;
    }
    if (ended < 0) {
        return (ProcessEnd){PROCESS_NOT_STARTED, errno};
    }
    return WIFSIGNALED(status) ? (ProcessEnd){PROCESS_SIGNALLED, WTERMSIG(status)}
                               : (ProcessEnd){PROCESS_EXITED, WEXITSTATUS(status)};
}

static ProcessEnd run_on_files(const ProcessRequest *request, FILE *input, FILE *output)
{
    pid_t child = 0;
    interrupts_hold();
    const int error = start(&child, request, input, output);
    const ProcessEnd end =
        error != 0 ? (ProcessEnd){PROCESS_NOT_STARTED, error} : wait_for(child, request);
    interrupts_release();
    return end;
}

ProcessEnd process_run(const ProcessRequest *request, Buffer *output)
{
    FILE *input = tmpfile();
    FILE *written = input ? tmpfile() : NULL;
    const bool ready = written && fputs(request->input, input) >= 0 && fflush(input) == 0 &&
                       fseek(input, 0, SEEK_SET) == 0;
    ProcessEnd end = {PROCESS_NO_TEMPORARY_FILE, errno};
    if (ready) {
        end = run_on_files(request, input, written);
        rewind(written);
        const int error = stream_read(written, SIZE_MAX, output);
        end = error != 0 ? (ProcessEnd){PROCESS_NO_TEMPORARY_FILE, error} : end;
    }
    if (input) {
        (void)fclose(input);
    }
    if (written) {
        (void)fclose(written);
    }
    return end;
}
