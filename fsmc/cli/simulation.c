#include "cli/simulation.h"

#include "platform/files.h"

const Option json_option = {"--json", NULL, "print an object for each start, send, tick and stop",
                            NULL};
const Option why_option = {"--why", NULL, "also say why each transition was passed over", NULL};
const Option instance_option = {"--instance", "ID",
                                "follow the instance that was recorded under ID", NULL};

bool read_instance_option(const Invocation *invocation, ReplayOptions *options)
{
    uint64_t id = 0;
    const bool is_sound = option_number(invocation, &instance_option, 0, UINT32_MAX, &id);
    options->picks_instance = option_given(invocation, &instance_option);
    options->instance = (uint32_t)id;
    return is_sound;
}

const char *read_log(Invocation *invocation, const char *path, Buffer *bytes)
{
    const size_t limit = (size_t)LOG_MIB_LIMIT * 1024 * 1024;
    const char *name = strcmp(path, "-") == 0 ? STANDARD_INPUT_NAME : path;
    const int error = file_read(path, limit, bytes);
    if (error != 0) {
        report_io_error(invocation->diagnostics, "cannot read '%s': %s", name, strerror(error));
        return NULL;
    }
    if (bytes->length > limit) {
        report_error(invocation->diagnostics, (Span){0},
                     "%s is larger than the limit of %d MiB for a log", name, LOG_MIB_LIMIT);
        report_note(invocation->diagnostics, (Span){0},
                    "any part of a log is a log: take its end with 'tail -c'");
        return NULL;
    }
    output_protect(invocation->output, path);
    return name;
}

/* A slip of the name must not cost the user a machine or a script. */
static bool may_hold_save(Arena *arena, const char *path)
{
    static const char magic[] = "FSMS";
    if (!disk_loader.identify(&disk_loader, arena, path)) {
        return true;
    }
    Buffer old = {0};
    const bool may = file_read(path, sizeof magic, &old) == 0 &&
                     (old.length == 0 || strncmp(old.bytes, magic, sizeof magic - 1) == 0);
    buffer_free(&old);
    return may;
}

void write_saves(const Player *player, const PlayerSave *written)
{
    Output output = {.arena = player->arena, .diagnostics = player->diagnostics};
    Map paths = {0};
    for (const PlayerSave *save = player->saves; save != written; save = save->earlier) {
        if (!save->path || map_get(&paths, save->path)) {
            continue;
        }
        map_put(&paths, player->arena, save->path, &paths);
        if (may_hold_save(player->arena, save->path)) {
            output_add(&output, save->path, save->bytes, save->size);
        } else {
            report_io_error(player->diagnostics, "will not replace '%s', which is not a save",
                            save->path);
        }
    }
    if (output.files.count > 0) {
        (void)output_commit(&output);
    }
    diagnostics_flush(player->diagnostics);
}
