/* Runs fsmc and the C compiler as child processes, and learns a machine's imports from fsmc. */
#include "host/rebuild.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { FSMC_FAILED = 1, MOST_WORDS = 10 };

#ifdef __APPLE__
#define LINK_AS_PLUGIN "-bundle -undefined dynamic_lookup"
#else
#define LINK_AS_PLUGIN "-shared"
#endif

/* Names come in as arguments, so the shell never reads one as code. The machine's own symbols are
 * hidden, or the program's older copies of them would be called. */
static const char build_script[] =
    "fsmc=$1 headers=$2 scratch=$3 name=$4 source=$5 library=$6\n"
    "exec </dev/null >\"$scratch/$name.log\" 2>&1\n"
    "\"$fsmc\" build --reflect --trace -I \"$headers\" -I \"$headers/world\" -o \"$scratch\" \\\n"
    "    -MF \"$scratch/$name.d\" \"$source\" || exit 1\n"
    "${CC:-cc} " LINK_AS_PLUGIN " -fPIC -fvisibility=hidden -ffp-contract=off -pipe \\\n"
    "    -Werror=implicit-function-declaration -I \"${source%/*}\" -I \"$headers\" \\\n"
    "    -I \"$scratch\" -o \"$library\" -x c - <<END || exit 2\n"
    "#include \"$scratch/$name.c\"\n"
    "#include \"world/kind.h\"\n"
    "FORWARD_TRACE($name)\n"
    "__attribute__((visibility(\"default\"))) const void *const reloaded = &${name}_machine;\n"
    "END\n";

/* Returns 0 if it cannot. */
static pid_t spawn(const char *const *arguments)
{
    char *words[MOST_WORDS + 1] = {0}; /* posix_spawn changes none, but does not take them const */
    for (size_t i = 0; i < MOST_WORDS && arguments[i]; i++) {
        memcpy(&words[i], &arguments[i], sizeof words[i]);
    }
    pid_t child = 0;
    return posix_spawn(&child, arguments[0], NULL, NULL, words, environ) == 0 ? child : 0;
}

/* The child's exit status, or -1. */
static int wait_for(pid_t child)
{
    int status = 0;
    pid_t ended = -1;
    while (child != 0 && (ended = waitpid(child, &status, 0)) < 0 && errno == EINTR) {
    }
    return ended > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* Only the fsmc that came with this program makes tables that its runtime can read. */
static char *find_fsmc(const Folders *folders)
{
    char *installed = format_text("%s/fsmc", folders->home);
    if (access(installed, X_OK) == 0) {
        return installed;
    }
    free(installed);
    return format_text("%s/../../fsmc/fsmc", folders->home);
}

bool toolchain_open(Toolchain *toolchain, const Folders *folders, Problem *problem)
{
    const char *temporary = getenv("TMPDIR");
    char *headers = folders_find(folders, "arena-source", "", problem);
    if (!headers) {
        return false;
    }
    *toolchain = (Toolchain){.fsmc = find_fsmc(folders), .headers = realpath(headers, NULL)};
    free(headers);
    char *scratch =
        format_text("%s/fsm-arena-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!toolchain->headers || !mkdtemp(scratch)) {
        fail(problem, "cannot make '%s': %s", scratch, strerror(errno));
        free(scratch);
        return false;
    }
    toolchain->scratch = scratch;
    return wait_for(spawn((const char *[]){toolchain->fsmc, "runtime", "-o", scratch, NULL})) ==
               0 ||
           fail(problem, "--watch needs fsmc, in %s", folders->home);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void toolchain_close(Toolchain *toolchain)
{
    if (toolchain->scratch) {
        nftw(toolchain->scratch, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    }
    free(toolchain->fsmc);
    free(toolchain->headers);
    free(toolchain->scratch);
    *toolchain = (Toolchain){0};
}

static uint64_t stamp_of(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        return 0;
    }
    const int64_t facts[] = {(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec,
                             file.st_ctim.tv_nsec};
    return hash_bytes((const char *)facts, sizeof facts);
}

/* A file stays on the list even if it is no longer imported, which costs at most a needless build.
 */
static void add_file(Rebuild *rebuild, const char *path)
{
    for (size_t i = 0; i < rebuild->file_count; i++) {
        if (strcmp(rebuild->files[i].path, path) == 0) {
            return;
        }
    }
    rebuild->files = grow(rebuild->files, rebuild->file_count, sizeof *rebuild->files);
    rebuild->files[rebuild->file_count++] = (SourceFile){format_text("%s", path), stamp_of(path)};
}

/* Takes make's escapes out of a name, and the mark that continues its line. */
static char *unescape(char *name)
{
    char *to = name;
    for (const char *from = name; *from && strcmp(from, " \\") != 0; from++) {
        from += (from[0] == '\\' && from[1]) || (from[0] == '$' && from[1] == '$');
        *to++ = *from;
    }
    *to = '\0';
    return name;
}

/* The text of a file in the scratch folder, which is empty if there is none. */
static char *read_product(const Rebuild *rebuild, const char *ending)
{
    char *path = format_text("%s/%s%s", rebuild->toolchain->scratch, rebuild->name, ending);
    Bytes text;
    Problem none;
    const bool ok = file_read(path, &text, &none);
    free(path);
    return ok ? text.data : format_text("%s", "");
}

/* In fsmc's rule, each source has an indented line of its own. */
static void learn_imports(Rebuild *rebuild)
{
    char *rule = read_product(rebuild, ".d");
    char *rest = NULL;
    for (char *line = strtok_r(rule, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] == ' ') {
            add_file(rebuild, unescape(line + strspn(line, " ")));
        }
    }
    free(rule);
}

/* Each build has a new name, since dlopen would hand back the old library for the old one. */
static char *library_path(const Rebuild *rebuild)
{
    return format_text("%s/%s-%u.so", rebuild->toolchain->scratch, rebuild->name, rebuild->builds);
}

static void start_build(Rebuild *rebuild)
{
    const Toolchain *tools = rebuild->toolchain;
    rebuild->builds++;
    char *library = library_path(rebuild);
    rebuild->child = spawn((const char *[]){"/bin/sh", "-c", build_script, "sh", tools->fsmc,
                                            tools->headers, tools->scratch, rebuild->name,
                                            rebuild->files[0].path, library, NULL});
    rebuild->is_stale = rebuild->child == 0;
    rebuild->retry_at = 0;
    free(library);
}

Rebuild rebuild_begin(const Toolchain *toolchain, const char *name, const char *path)
{
    Rebuild rebuild = {.toolchain = toolchain, .name = name};
    add_file(&rebuild, path);
    start_build(&rebuild);
    return rebuild;
}

static void open_library(const Rebuild *rebuild, Outcome *outcome)
{
    char *path = library_path(rebuild);
    outcome->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (outcome->library) {
        outcome->machine = *(const fsmrt_machine *const *)dlsym(outcome->library, "reloaded");
    } else {
        free(outcome->messages);
        outcome->messages = format_text("%s\n", dlerror());
    }
    remove(path);
    free(path);
}

Outcome rebuild_finish(Rebuild *rebuild)
{
    const int status = wait_for(rebuild->child);
    Outcome outcome = {.messages = read_product(rebuild, ".log")};
    rebuild->child = 0;
    learn_imports(rebuild);
    if (status == 0) {
        open_library(rebuild, &outcome);
    } else if (status == FSMC_FAILED) {
        /* It has not named its imports, so the fault may be mended in a file that is not watched.
         */
        rebuild->retry_at = seconds_now() + 0.5;
    }
    return outcome;
}

static bool has_ended(pid_t child)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid != 0;
}

bool rebuild_poll(Rebuild *rebuild, Outcome *outcome)
{
    if (rebuild->child != 0) {
        if (!has_ended(rebuild->child)) {
            return false;
        }
        *outcome = rebuild_finish(rebuild);
        return true;
    }
    bool is_changing = false;
    for (size_t i = 0; i < rebuild->file_count; i++) {
        const uint64_t stamp = stamp_of(rebuild->files[i].path);
        is_changing |= stamp != rebuild->files[i].stamp;
        rebuild->files[i].stamp = stamp;
    }
    /* An editor may save in several steps, so a build waits until one look finds no change. */
    rebuild->is_stale |=
        is_changing || (rebuild->retry_at > 0 && seconds_now() > rebuild->retry_at);
    if (rebuild->is_stale && !is_changing) {
        start_build(rebuild);
    }
    return false;
}

void rebuild_free(Rebuild *rebuild)
{
    wait_for(rebuild->child);
    for (size_t i = 0; i < rebuild->file_count; i++) {
        free(rebuild->files[i].path);
    }
    free(rebuild->files);
}
