/* Another program, through posix_spawn. */
#include "platform/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct Child {
    pid_t id;
};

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

Child *child_start(Arena *arena, const ProcessRequest *request, FILE *input, FILE *output)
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
    Child *child = NEW(arena, Child);
    const int error = posix_spawnp(&child->id, request->arguments[0], &actions, &attributes,
                                   copy_arguments(arena, request->arguments), environ);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? child : NULL;
}

bool child_has_ended(Child *child, ProcessEnd *end)
{
    int status = 0;
    const pid_t ended = waitpid(child->id, &status, WNOHANG);
    if (ended < 0) {
        *end = (ProcessEnd){PROCESS_NOT_STARTED, errno};
    } else if (ended > 0) {
        *end = WIFSIGNALED(status) ? (ProcessEnd){PROCESS_SIGNALLED, WTERMSIG(status)}
                                   : (ProcessEnd){PROCESS_EXITED, WEXITSTATUS(status)};
    }
    return ended != 0;
}

void child_kill(Child *child)
{
    (void)kill(child->id, SIGKILL);
    (void)waitpid(child->id, NULL, 0);
}
