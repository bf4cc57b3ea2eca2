/* A game that reloads its machine whenever guard.fsm is saved. It never includes guard.h: the
 * struct and the numbers of the states change with each edit, so it goes by names. */
#include <fsmrt.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { GUARDS = 3, RATE = 60, INSTANCE_ROOM = 1024 /* far more than it needs, so it can grow */ };

typedef struct Build {
    void *library;
    const fsmrt_machine *machine;
} Build;

typedef union Instance {
    max_align_t alignment;
    unsigned char bytes[INSTANCE_ROOM];
} Instance;

void game_say(const char *line);

void game_say(const char *line)
{
    printf("\"%s\"\n", line);
}

static bool was_saved(void)
{
    static struct timespec last;
    struct stat file;
    if (stat("guard.fsm", &file) != 0 ||
        (file.st_mtim.tv_sec == last.tv_sec && file.st_mtim.tv_nsec == last.tv_nsec)) {
        return false;
    }
    last = file.st_mtim;
    return true;
}

/* Each build has a new name, since dlopen would hand back the old library for the old one. */
static bool make_build(Build *build)
{
    static unsigned count;
    char path[32];
    char command[64];
    snprintf(path, sizeof path, "./guard-%u.so", ++count);
    snprintf(command, sizeof command, "make -s %s", path);
    if (system(command) != 0) { /* NOLINT(cert-env33-c): the command is our own */
        return false;
    }
    build->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    remove(path);
    build->machine = build->library ? dlsym(build->library, "guard_machine") : NULL;
    if (!build->machine) {
        puts(dlerror());
    }
    return build->machine != NULL;
}

static void report(void *context, const fsmrt_drop *drop)
{
    (void)context;
    printf("guard %u dropped %s: %s\n", (unsigned)drop->member.index, drop->name, drop->text);
}

static void reload(fsmrt_pool *pool, Build *current)
{
    Build next = {0};
    fsmrt_load_error error = {.text = "it does not build"};
    if (make_build(&next) &&
        fsmrt_pool_migrate(pool, current->machine, next.machine, report, NULL, &error)) {
        dlclose(current->library);
        *current = next;
        puts("reloaded");
        return;
    }
    printf("keeping the old guard: %s\n", error.text);
    if (next.library) {
        dlclose(next.library);
    }
}

static void hire(fsmrt_pool *pool, const fsmrt_machine *machine, int64_t shift)
{
    void *guard = fsmrt_pool_instance(pool, fsmrt_pool_spawn(pool, machine, FSMRT_NO_GROUP));
    const fsmrt_field *field = fsmrt_find_field(machine, "shift");
    if (guard && field) {
        fsmrt_set(field, guard, (fsmrt_value){.integer = shift});
    }
    if (guard) {
        fsmrt_start(machine, guard);
    }
}

static void show(const fsmrt_pool *pool, const fsmrt_machine *machine)
{
    const fsmrt_field *walked = fsmrt_find_field(machine, "walked");
    for (uint32_t i = 0; i < pool->count; i++) {
        const void *guard = fsmrt_pool_instance(pool, fsmrt_pool_at(pool, i));
        printf("%-8s %6.1f m   ", fsmrt_state_name(machine, fsmrt_current(machine, guard)),
               walked ? (double)fsmrt_get(walked, guard).real : 0.0);
    }
    putchar('\n');
    fflush(stdout);
}

int main(void)
{
    static fsmrt_slot slots[GUARDS];
    static Instance guards[GUARDS];
    fsmrt_pool pool;
    Build build;
    double carry = 0;
    if (!was_saved() || !make_build(&build)) {
        fputs("cannot build guard.fsm; run this in its folder\n", stderr);
        return 1;
    }
    fsmrt_pool_init(&pool, slots, guards, sizeof guards[0], GUARDS);
    for (int64_t i = 0; i < GUARDS; i++) {
        hire(&pool, build.machine, 4000 + 1000 * i);
    }
    for (unsigned frame = 0;; frame++) {
        if (was_saved()) {
            reload(&pool, &build);
        }
        const uint64_t clock_us = fsmrt_clock_us(build.machine);
        fsmrt_pool_tick(&pool, fsmrt_from_seconds(1.0 / RATE, clock_us, &carry), FSMRT_NO_BUDGET,
                        NULL, NULL);
        if (frame % (RATE / 2) == 0) {
            show(&pool, build.machine);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / RATE}, NULL);
    }
}
