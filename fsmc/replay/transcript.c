/* The script expects each change of state, so that it serves as a regression test. It names things
 * as the source does, and so outlives changes to the machine that the log would not. */
#include "replay/transcript.h"

#include "analysis/interval.h"
#include "replay/decode.h"
#include "sim/saving.h"
#include "sim/text.h"

#include <inttypes.h>

static void add_command(ReplayListener *listener, const ScriptCommand *command)
{
    Transcript *transcript = (Transcript *)listener;
    transcript->has_started = transcript->has_started || command->kind == SCRIPT_START;
    /* The target refused it, but in a script it would start the machine. */
    const bool is_early = !transcript->has_started && script_command_is_call(command);
    buffer_printf(transcript->text, "%s%s\n", is_early ? "# before the start: " : "",
                  command->text);
}

Transcript transcript_begin(Arena *arena, Buffer *text, const Player *player)
{
    return (Transcript){.listener = {.command = add_command},
                        .arena = arena,
                        .text = text,
                        .player = player,
                        .leaves = NEW_ARRAY(arena, uint32_t, instance_regions(&player->instance))};
}

static void add_expectations(Transcript *transcript)
{
    const Instance *instance = &transcript->player->instance;
    size_t count = 0;
    for (size_t region = 0; region < instance_regions(instance); region++) {
        const State *leaf = instance_leaf(instance, region);
        if (leaf && leaf->index != transcript->leaves[region]) {
            buffer_printf(transcript->text, "%sactive(%s)", count++ > 0 ? " && " : "expect ",
                          leaf->short_name);
        }
        transcript->leaves[region] = instance->active[region];
    }
    buffer_add(transcript->text, count > 0 ? "\n" : "");
}

/* `all` is false at the top of the script, where what is still as it begins can be left out. */
static void add_settings(Transcript *transcript, bool all)
{
    const Player *player = transcript->player;
    const Machine *machine = player->instance.tables->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        const Value value = player->instance.world.fields[i];
        if (!field->is_internal && (all || !same_value(field->slot.type, value, field->initial))) {
            buffer_printf(transcript->text, "%s\n",
                          field_command(transcript->arena, machine, field, value, NULL).text);
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        const Slot slot = has_answer(function) ? answer_slot(function) : (Slot){0};
        if (slot.type &&
            (all || !same_value(slot.type, player->answers[i], default_value(&slot)))) {
            buffer_printf(
                transcript->text, "%s\n",
                answer_command(transcript->arena, machine, function, player->answers[i], NULL)
                    .text);
        }
    }
    if (player->generator != 0) {
        buffer_printf(transcript->text, "seed %" PRIu32 "\n", player->generator);
    }
}

static void add_snapshot(Transcript *transcript)
{
    const Instance *instance = &transcript->player->instance;
    const bool needs_load = transcript->has_started || instance_leaf(instance, 0);
    if (needs_load) {
        buffer_add(transcript->text, "# A snapshot from ");
        text_time(transcript->text, instance->tables->machine, instance->now);
        buffer_add(transcript->text, ", with these states active: ");
        text_active(transcript->text, instance);
        buffer_add(transcript->text, "\nload 0x");
        Buffer save = {0};
        instance_save(&save, instance, transcript->player->generator);
        for (size_t i = 0; i < save.length; i++) {
            buffer_printf(transcript->text, "%02X", (unsigned char)save.bytes[i]);
        }
        buffer_free(&save);
        buffer_add_char(transcript->text, '\n');
        transcript->has_started = true;
    }
    add_settings(transcript, needs_load);
}

void transcript_add_step(Transcript *transcript, ReplayStep step)
{
    if (step == REPLAY_JUMP) {
        add_snapshot(transcript);
    }
    add_expectations(transcript);
}
