/* For changes_test.py: obeys its arguments on the machine `m`, printing the active leaves and the
 * fields at each `show`. A number ticks; `save`, `load` and `lenient` use the file "save"; `old`
 * starts again with the old build, and `migrate` comes back from it. Any other word is an event. */
#include <fsmrt_tables.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const fsmrt_machine m_machine, old_machine;

static const fsmrt_machine *machine = &m_machine;

static bool is_leaf(const void *instance, unsigned state)
{
    for (unsigned other = 0; other < fsmrt_state_count(machine); other++) {
        if (fsmrt_state_parent(machine, other) == state && fsmrt_in(machine, instance, other)) {
            return false;
        }
    }
    return fsmrt_in(machine, instance, state);
}

static void show(const void *instance)
{
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        if (is_leaf(instance, state)) {
            printf("%s ", fsmrt_state_name(machine, state));
        }
    }
    for (unsigned i = 0; fsmrt_field_at(machine, i); i++) {
        const fsmrt_field *field = fsmrt_field_at(machine, i);
        printf("%s=%" PRId64 " ", field->name, fsmrt_get(field, instance).integer);
    }
    printf("| ");
}

static void report(void *context, const fsmrt_drop *drop)
{
    static const char *const kinds[] = {"state", "history", "value", "timer", "event"};
    (void)context;
    printf("-%s:%s", kinds[drop->kind], drop->name);
    if (drop->ancestor != FSMRT_NONE) {
        printf(">%s", fsmrt_state_name(&m_machine, drop->ancestor));
    }
    printf(" ");
}

static bool use_file(void *instance, const char *word, fsmrt_load_error *error)
{
    unsigned char bytes[1024];
    const bool saves = strcmp(word, "save") == 0;
    FILE *file = fopen("save", saves ? "wb" : "rb");
    if (!file) {
        abort();
    }
    const size_t size =
        saves ? fwrite(bytes, 1, fsmrt_save(machine, instance, bytes, sizeof bytes), file)
              : fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    if (strcmp(word, "lenient") == 0) {
        return fsmrt_load_lenient(machine, instance, bytes, size, report, NULL, error);
    }
    return saves || fsmrt_load(machine, instance, bytes, size, error);
}

static void start(void *instance)
{
    fsmrt_init(machine, instance);
    fsmrt_seed(machine, instance, 7);
    fsmrt_start(machine, instance);
}

static bool obey(void *instance, const char *word, fsmrt_load_error *error)
{
    static fsmrt_machine old; /* two builds can be linked together only under different names */
    if (strcmp(word, "show") == 0) {
        show(instance);
    } else if (strcmp(word, "old") == 0) {
        old = old_machine;
        old.name = m_machine.name;
        machine = &old;
        start(instance);
    } else if (strcmp(word, "migrate") == 0) {
        machine = &m_machine;
        return fsmrt_migrate(&old, instance, machine, instance, report, NULL, error);
    } else if (strcmp(word, "save") == 0 || strcmp(word, "load") == 0 ||
               strcmp(word, "lenient") == 0) {
        return use_file(instance, word, error);
    } else if (word[0] <= '9') {
        fsmrt_tick(machine, instance, (fsmrt_time)strtoul(word, NULL, 10));
    } else if (fsmrt_send(machine, instance, fsmrt_find_event(machine, word)) < 0) {
        abort();
    }
    return true;
}

int main(int argc, char **argv)
{
    void *instance = malloc(m_machine.instance_size + old_machine.instance_size);
    start(instance);
    for (int i = 1; i < argc; i++) {
        fsmrt_load_error error;
        if (!obey(instance, argv[i], &error)) {
            printf("%s: %s | ", error.text, error.name);
        }
    }
    free(instance);
    return 0;
}
