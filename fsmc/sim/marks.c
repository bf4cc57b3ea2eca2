/* Going back: the marks that a replay seeks to, and a script's `save` and `load`. */
#include "sim/player_parts.h"

#include "sim/saving.h"
#include "sim/state.h"

struct PlayerMark {
    Player player; /* of which only the plain members count */
    const void *instance;
};

static size_t answers_size(const Player *player)
{
    return player_machine(player)->functions.count * sizeof(Value);
}

static void copy_bytes(Buffer *to, const Buffer *from)
{
    buffer_truncate(to, 0);
    buffer_add_bytes(to, buffer_text(from), from->length);
}

static void copy_own(Player *to, const Player *from)
{
    to->commands_run = from->commands_run;
    to->result = from->result;
    to->generator = from->generator;
    to->choices = from->choices;
    to->choices_used = from->choices_used;
    to->saves = from->saves;
    to->trail = from->trail;
    memcpy(to->answers, from->answers, answers_size(to));
    copy_bytes(&to->calls, &from->calls);
    copy_bytes(&to->cued, &from->cued);
}

void player_copy(Player *to, Player *from)
{
    instance_copy(&to->instance, &from->instance);
    copy_own(to, from);
}

static Buffer keep(Arena *arena, const Buffer *bytes)
{
    return (Buffer){arena_copy_text(arena, buffer_text(bytes), bytes->length), bytes->length, 0};
}

const PlayerMark *player_save(Player *player, Arena *arena)
{
    PlayerMark *mark = NEW(arena, PlayerMark);
    *mark = (PlayerMark){*player, instance_pack(&player->instance, arena)};
    mark->player.answers = memcpy(arena_allocate(arena, 1, answers_size(player)), player->answers,
                                  answers_size(player));
    mark->player.calls = keep(arena, &player->calls);
    mark->player.cued = keep(arena, &player->cued);
    return mark;
}

void player_restore(Player *player, const PlayerMark *mark)
{
    instance_unpack(&player->instance, mark->instance);
    copy_own(player, &mark->player);
}

void play_save(Player *player, const ScriptCommand *command)
{
    PlayerSave *save = NEW(player->arena, PlayerSave);
    *save = (PlayerSave){command->path, .generator = player->generator, .earlier = player->saves};
    if (command->path) {
        Buffer bytes = {0};
        instance_save(&bytes, &player->instance, player->generator);
        save->size = bytes.length;
        save->bytes = buffer_finish(&bytes, player->arena);
    } else {
        save->bytes = instance_pack(&player->instance, player->arena);
    }
    player->saves = save;
}

static const PlayerSave *find_save(const Player *player, const char *path)
{
    const PlayerSave *save = player->saves;
    while (save && (path && save->path ? strcmp(path, save->path) != 0 : path != save->path)) {
        save = save->earlier;
    }
    return save;
}

static void load_bytes(Player *player, const ScriptCommand *command, const void *bytes, size_t size)
{
    fsmrt_load_error error;
    if (!instance_load(&player->instance, &player->generator, bytes, size, &error)) {
        report_error(player->diagnostics, command->span, "cannot load this: %s%s%s", error.text,
                     error.name[0] ? ": " : "", error.name);
    }
}

void play_load(Player *player, const ScriptCommand *command)
{
    const PlayerSave *save = find_save(player, command->path);
    if (command->bytes) {
        load_bytes(player, command, command->bytes->bytes, command->bytes->length);
    } else if (!save) {
        report_error(player->diagnostics, command->span,
                     "there is nothing to load: no 'save' comes before this");
    } else if (save->path) {
        load_bytes(player, command, save->bytes, save->size);
    } else {
        const uint64_t now = player->instance.now;
        instance_unpack(&player->instance, save->bytes);
        player->instance.now = now;
        player->generator = save->generator;
    }
    player->commands_run += instance_leaf(&player->instance, 0) ? 1 : 0;
}
