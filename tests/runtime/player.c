/* For changes_test.py: obeys its arguments on the machine `m`, printing the active leaves and the
 * fields at each `show`. A number ticks, `save` and `load` use the file "save", and any other word
 * is an event. */
#include <fsmrt.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const fsmrt_machine m_machine;

static bool is_leaf(const void *instance, unsigned state)
{
    for (unsigned other = 0; other < fsmrt_state_count(&m_machine); other++) {
        if (fsmrt_state_parent(&m_machine, other) == state &&
            fsmrt_in(&m_machine, instance, other)) {
            return false;
        }
    }
    return fsmrt_in(&m_machine, instance, state);
}

static void show(const void *instance)
{
    for (unsigned state = 0; state < fsmrt_state_count(&m_machine); state++) {
        if (is_leaf(instance, state)) {
            printf("%s ", fsmrt_state_name(&m_machine, state));
        }
    }
    for (unsigned i = 0; fsmrt_field_at(&m_machine, i); i++) {
        const fsmrt_field *field = fsmrt_field_at(&m_machine, i);
        printf("%s=%" PRId64 " ", field->name, fsmrt_get(field, instance).integer);
    }
    printf("| ");
}

static void save_or_load(void *instance, bool saves)
{
    unsigned char bytes[1024];
    fsmrt_load_error error;
    FILE *file = fopen("save", saves ? "wb" : "rb");
    if (!file) {
        abort();
    }
    if (saves) {
        fwrite(bytes, 1, fsmrt_save(&m_machine, instance, bytes, sizeof bytes), file);
    } else if (!fsmrt_load(&m_machine, instance, bytes, fread(bytes, 1, sizeof bytes, file),
                           &error)) {
        printf("%s: %s | ", error.text, error.name);
    }
    fclose(file);
}

int main(int argc, char **argv)
{
    void *instance = malloc(fsmrt_instance_size(&m_machine));
    fsmrt_init(&m_machine, instance);
    fsmrt_seed(&m_machine, instance, 7);
    fsmrt_start(&m_machine, instance);
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (strcmp(word, "show") == 0) {
            show(instance);
        } else if (strcmp(word, "save") == 0 || strcmp(word, "load") == 0) {
            save_or_load(instance, word[0] == 's');
        } else if (word[0] <= '9') {
            fsmrt_tick(&m_machine, instance, (fsmrt_time)strtoul(word, NULL, 10));
        } else if (fsmrt_send(&m_machine, instance, fsmrt_find_event(&m_machine, word)) < 0) {
            abort();
        }
    }
    free(instance);
    return 0;
}
