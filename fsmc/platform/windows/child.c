/* Another program, through CreateProcess. It runs in a job that ends it when fsmc's handle closes.
 */
#include "platform/child.h"

#include "platform/files.h"
#include "platform/path.h"
#include "platform/windows/win32.h"

#include <errno.h>

struct Child {
    HANDLE job;
    HANDLE process;
};

/* CreateProcess would look in the current folder too, and so would SearchPath if PATH had an empty
 * entry. Either would run whatever came with a user's files. */
static const char *find_program(Arena *arena, const char *name)
{
    static const char separators[] = ";\""; /* an entry may be in quotes */
    const char *file = arena_printf(arena, "%s.exe", name);
    for (const char *at = getenv("PATH"); at && *at != '\0'; at += strspn(at, separators)) {
        const size_t length = strcspn(at, separators);
        const char *path = path_join(arena, arena_copy_text(arena, at, length), file);
        if (length > 0 && file_exists(path)) {
            return path;
        }
        at += length;
    }
    return NULL;
}

/* As the child's C library will undo it: a backslash is special only in a run that ends at a quote.
 */
static void add_quoted(Buffer *line, const char *argument)
{
    buffer_add_char(line, '"');
    for (const char *at = argument; *at != '\0'; at++) {
        const char after_run = at[strspn(at, "\\")];
        if (after_run == '"' || after_run == '\0') {
            buffer_add_char(line, '\\');
        }
        buffer_add_char(line, *at);
    }
    buffer_add_char(line, '"');
}

static char *command_line(Arena *arena, const char *const *arguments)
{
    Buffer line = {0};
    for (; *arguments; arguments++) {
        add_quoted(&line, *arguments);
        buffer_add(&line, arguments[1] ? " " : "");
    }
    return buffer_finish(&line, arena);
}

Child *child_start(Arena *arena, const ProcessRequest *request, FILE *input, FILE *output)
{
    const char *program = find_program(arena, request->arguments[0]);
    if (!program) {
        errno = ENOENT;
        return NULL;
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of_stream(input),
                          .hStdOutput = handle_of_stream(output),
                          .hStdError =
                              handle_of_stream(request->captures_errors ? output : stderr)};
    PROCESS_INFORMATION started;
    if (!succeeded(CreateProcessA(program, command_line(arena, request->arguments), NULL, NULL,
                                  TRUE, CREATE_SUSPENDED, NULL, NULL, &start, &started))) {
        return NULL;
    }
    Child *child = NEW(arena, Child);
    *child = (Child){CreateJobObjectA(NULL, NULL), started.hProcess};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    (void)SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits,
                                  sizeof limits);
    (void)AssignProcessToJobObject(child->job, child->process);
    (void)ResumeThread(started.hThread);
    (void)CloseHandle(started.hThread);
    return child;
}

static void let_go(Child *child)
{
    (void)CloseHandle(child->process);
    (void)CloseHandle(child->job);
}

bool child_has_ended(Child *child, ProcessEnd *end)
{
    DWORD status = 0;
    if (WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT) {
        return false;
    }
    (void)GetExitCodeProcess(child->process, &status);
    /* Ctrl-C reaches every program on the console, and the child may hear it first. */
    *end = status == CONTROL_C_EXIT ? (ProcessEnd){PROCESS_STOPPED, 0}
                                    : (ProcessEnd){PROCESS_EXITED, (int)status};
    let_go(child);
    return true;
}

void child_kill(Child *child)
{
    (void)TerminateProcess(child->process, 1);
    (void)WaitForSingleObject(child->process, INFINITE);
    let_go(child);
}
