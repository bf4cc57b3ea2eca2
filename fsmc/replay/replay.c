/* Follows one instance through a log. Its records come in groups that each finish with an END: a
 * snapshot or a call, after whatever the host changed before it. A group is played only once it is
 * whole, because the END is what vouches for it. */
#include "replay/replay.h"

#include "replay/answers.h"
#include "sim/state.h"
#include "sim/text.h"

#include <inttypes.h>

/* All that a step changes, but for the player and the carried answers. */
typedef struct ReplayPlace {
    LogCursor cursor;
    bool has_instance;
    uint32_t instance;
    bool has_begun;  /* some snapshot of the instance has been met */
    bool is_in_step; /* the player is as the target was */
    bool is_foreign; /* the last snapshot has another shape */
    bool has_ended;
    uint32_t calls; /* since the last snapshot */
    fsmrt_time last_tick;
    uint64_t began; /* the time at which the latest step did */
} ReplayPlace;

struct Replay {
    Arena *arena;
    Arena scratch; /* for one step */
    ReplayOptions options;
    Player *player;
    Player trial;
    Diagnostics unheard;
    LogLayout layout;
    Buffer bytes;
    bool is_complete;
    ReplayPlace place;
    LoggedAnswer *carried; /* by Function.index */
    Map known_ids;
    InstanceIdList ids;
    size_t snapshots; /* of any machine */
    bool has_other_version;
};

struct ReplayMark {
    ReplayPlace place;
    const LoggedAnswer *carried;
    const PlayerMark *player;
};

static const Machine *machine_of(const Replay *replay)
{
    return replay->player->instance.tables->machine;
}

Replay *replay_new(Arena *arena, Player *player, ReplayOptions options)
{
    const Tables *tables = player->instance.tables;
    Replay *replay = NEW(arena, Replay);
    *replay = (Replay){
        .arena = arena,
        .options = options,
        .player = player,
        .unheard = {.arena = arena},
        .layout = log_layout(arena, tables),
        .place = {.has_instance = options.picks_instance, .instance = options.instance},
        .carried = NEW_ARRAY(arena, LoggedAnswer, tables->machine->functions.count),
    };
    player_init(&replay->trial, arena, &replay->unheard, tables, (ObserverList){0});
    player->starts_itself = replay->trial.starts_itself = false;
    return replay;
}

void replay_free(Replay *replay)
{
    player_free(&replay->trial);
    buffer_free(&replay->bytes);
    arena_free(&replay->scratch);
}

void replay_feed(Replay *replay, const void *bytes, size_t length)
{
    buffer_add_bytes(&replay->bytes, bytes, length);
}

void replay_complete(Replay *replay)
{
    replay->is_complete = true;
}

InstanceIdList replay_instances(const Replay *replay)
{
    return replay->ids;
}

uint32_t replay_instance(const Replay *replay)
{
    return replay->place.instance;
}

bool replay_is_of_this_version(const Replay *replay)
{
    return replay->place.has_begun && !replay->has_other_version;
}

const ReplayMark *replay_mark(const Replay *replay, Arena *arena)
{
    const size_t size = machine_of(replay)->functions.count * sizeof(LoggedAnswer);
    ReplayMark *mark = NEW(arena, ReplayMark);
    *mark =
        (ReplayMark){replay->place, memcpy(arena_allocate(arena, 1, size), replay->carried, size),
                     player_save(replay->player, arena)};
    return mark;
}

void replay_seek(Replay *replay, const ReplayMark *mark)
{
    replay->place = mark->place;
    memcpy(replay->carried, mark->carried,
           machine_of(replay)->functions.count * sizeof(LoggedAnswer));
    player_restore(replay->player, mark->player);
}

/* "door.log, byte 120, at 1.500 s" */
static const char *where(Replay *replay, size_t offset)
{
    Buffer text = {0};
    buffer_printf(&text, "%s, byte %zu", replay->options.name, offset);
    if (replay->place.is_in_step) {
        buffer_add(&text, ", at ");
        text_time(&text, machine_of(replay), replay->place.began);
    }
    return buffer_finish(&text, &replay->scratch);
}

static void report_fault(Replay *replay, size_t offset, const char *fault)
{
    report_error(replay->player->diagnostics, (Span){0}, "%s: %s", where(replay, offset), fault);
    replay->place.is_in_step = false;
}

static void report_break(Replay *replay, LogOutcome outcome, size_t offset)
{
    Diagnostics *diagnostics = replay->player->diagnostics;
    if (outcome == LOG_NEWER) {
        report_error(diagnostics, (Span){0}, "%s is in the format of a later release of fsmc",
                     replay->options.name);
    } else if (outcome == LOG_DAMAGED) {
        report_fault(replay, offset, "the log is damaged");
        report_note(diagnostics, (Span){0},
                    "the replay goes on from the next snapshot, if there is one");
    } else if (replay->place.is_in_step) {
        report_warning(diagnostics, NULL, (Span){0},
                       "%s: calls are missing, because the ring overflowed or the target restarted",
                       where(replay, offset));
    }
    replay->place.is_in_step = false;
}

static void play(Replay *replay, const ScriptCommand *command)
{
    ReplayListener *listener = replay->options.listener;
    if (listener && listener->command) {
        listener->command(listener, command);
    }
    player_command(replay->player, command);
}

/* The player keeps a cued command until its call, so these must last as long. */
static void play_all(Replay *replay, ScriptCommandList commands)
{
    for (size_t i = 0; i < commands.count; i++) {
        play(replay, &commands.items[i]);
    }
}

typedef struct CallOnTarget {
    const Replay *replay;
    const LoggedCall *call;
} CallOnTarget;

static unsigned state_check(const Replay *replay, const Player *player)
{
    const LogLayout *layout = &replay->layout;
    const Instance *instance = &player->instance;
    uint32_t sum = machine_of(replay)->uses_random
                       ? player->generator * fsmrt_log_weight((uint32_t)layout->fields.count)
                       : 0;
    for (uint32_t i = 0; i < layout->fields.count; i++) {
        const Field *field = layout->fields.items[i];
        sum += logged_bits(field->slot.type, instance->world.fields[field->index]) *
               fsmrt_log_weight(i);
    }
    for (size_t region = 0; region < instance_regions(instance); region++) {
        sum += instance->active[region];
    }
    return fsmrt_log_state_check(sum, player->trail);
}

static const State *find_missing_leaf(const LoggedCall *call, const Player *player)
{
    for (size_t i = 0; i < call->new_leaves.count; i++) {
        if (!instance_in(&player->instance, call->new_leaves.items[i])) {
            return call->new_leaves.items[i];
        }
    }
    return NULL;
}

static bool agrees(const void *context, const Player *player)
{
    const CallOnTarget *target = context;
    const LoggedCall *call = target->call;
    return !call->has_end || (player->result == call->result && !find_missing_leaf(call, player) &&
                              state_check(target->replay, player) == call->state_check);
}

static void report_parting(Replay *replay, size_t offset, const LoggedCall *call)
{
    const Player *player = replay->player;
    report_fault(replay, offset,
                 arena_printf(&replay->scratch, "the simulator and the target part in '%s'",
                              call->command.text));
    Buffer active = {0};
    text_active(&active, &player->instance);
    const State *leaf = find_missing_leaf(call, player);
    if (leaf) {
        report_note(player->diagnostics, leaf->span,
                    "the target went to '%s', and the simulator is in: %s", leaf->short_name,
                    buffer_text(&active));
    } else if (player->result != call->result) {
        report_note(player->diagnostics, (Span){0},
                    "the target's result was %s, and the simulator's is %s",
                    fsmrt_result_name(call->result), fsmrt_result_name(player->result));
    } else {
        report_note(
            player->diagnostics, (Span){0},
            "they differ in a var, the actions called or the active states, which here are: %s",
            buffer_text(&active));
    }
    buffer_free(&active);
    report_note(
        player->diagnostics, (Span){0},
        "look for a field that an interrupt writes during a call, an instance that was copied "
        "or loaded over, or f32 compiled without -ffp-contract=off");
}

/* An earlier call may have left an answer other than the last that the target had. */
static void restore_answers(Replay *replay)
{
    for (size_t i = 0; i < replay->layout.answering.count; i++) {
        const Function *function = replay->layout.answering.items[i];
        const Value value = replay->carried[function->index].value;
        if (replay->player->answers[function->index].integer != value.integer) {
            const ScriptCommand command =
                answer_command(&replay->scratch, machine_of(replay), function, value, NULL);
            play(replay, &command);
        }
    }
}

static void play_call(Replay *replay, const LoggedCall *call, size_t offset)
{
    const CallOnTarget target = {replay, call};
    restore_answers(replay);
    replay->player->trail = replay->place.calls;
    play_all(replay,
             place_answers(&(AnswerProblem){&replay->scratch, call, replay->carried, replay->player,
                                            &replay->trial, agrees, &target}));
    play_all(replay, call->cues);
    play(replay, &call->command);
    for (size_t i = 0; i < call->answers.count; i++) {
        replay->carried[call->answers.items[i].function->index] = call->answers.items[i];
    }
    if (!agrees(&target, replay->player)) {
        report_parting(replay, offset, call);
    }
}

static LogDecoder new_decoder(Replay *replay)
{
    return (LogDecoder){&replay->scratch, machine_of(replay), &replay->layout,
                        !replay->options.listener, NULL};
}

/* Returns true if a call was played. */
static bool take_call(Replay *replay, LogRecordList records)
{
    LogDecoder decoder = new_decoder(replay);
    LoggedCall *call = NEW(&replay->scratch, LoggedCall);
    *call = decode_call(&decoder, records, &replay->place.last_tick);
    if (decoder.fault) {
        report_fault(replay, records.items[0].offset, decoder.fault);
        return false;
    }
    play_all(replay, call->settings);
    if (call->has_command) {
        play_call(replay, call, records.items[0].offset);
    }
    replay->place.calls++;
    return call->has_command;
}

static void check_version(Replay *replay, const SnapshotHead *head)
{
    Diagnostics *diagnostics = replay->player->diagnostics;
    replay->place.is_foreign = head->shape != replay->layout.shape;
    if (replay->place.is_foreign || head->text != replay->layout.text) {
        replay->has_other_version = true;
        report_error(diagnostics, machine_of(replay)->span,
                     "%s was recorded from another version of this machine", replay->options.name);
        report_note(
            diagnostics, (Span){0}, "%s",
            replay->place.is_foreign
                ? "its states, events, fields, functions or timers differ, so its calls can "
                  "only be listed; replay it with the source that it was built from"
                : "its calls still fit, and are replayed on this version");
    }
}

/* Returns true if the player was moved. */
static bool take_snapshot(Replay *replay, LogRecord record)
{
    ReplayPlace *place = &replay->place;
    check_version(replay, &record.head);
    place->has_begun = true;
    place->calls = 0;
    place->last_tick = 0;
    if (place->is_foreign) {
        place->is_in_step = false;
        return false;
    }
    LogDecoder decoder = new_decoder(replay);
    player_copy(&replay->trial, replay->player);
    decode_snapshot(&decoder, record, &replay->trial, replay->carried);
    if (decoder.fault) {
        report_fault(replay, record.offset, decoder.fault);
        return false;
    }
    if (place->is_in_step && !record.head.is_new) {
        if (replay->trial.generator == replay->player->generator &&
            instance_equals(&replay->trial.instance, &replay->player->instance)) {
            return false;
        }
        report_fault(replay, record.offset,
                     "the simulator and the target have parted since the snapshot before this one");
    }
    instance_forget_claims(&replay->trial.instance);
    player_copy(replay->player, &replay->trial);
    place->is_in_step = true;
    return true;
}

static void list_undecoded(Replay *replay, LogRecordList records)
{
    ReplayListener *listener = replay->options.listener;
    size_t head = 0;
    while (head + 1 < records.count && records.items[head].tag == FSMRT_LOG_FIELD) {
        head++;
    }
    LogRecord record = records.items[head];
    const char *text = NULL;
    if (record.tag == FSMRT_LOG_EVENT) {
        text =
            arena_printf(&replay->scratch, "send event %" PRIu32, take_operand(&record.operands));
    } else {
        LogDecoder decoder = new_decoder(replay);
        const LoggedCall call =
            decode_call(&decoder, (LogRecordList){&record, 1}, &replay->place.last_tick);
        text = decoder.fault ? NULL : call.command.text;
    }
    if (text && listener && listener->undecoded) {
        listener->undecoded(listener, text);
    }
}

/* Returns REPLAY_WAITING if the group gave no step. */
static ReplayStep take_group(Replay *replay, LogRecordList records)
{
    ReplayPlace *place = &replay->place;
    const LogRecord *snapshot = records.count > 1 ? &records.items[records.count - 2] : NULL;
    if (snapshot && snapshot->tag == FSMRT_LOG_SNAPSHOT) {
        records.count -= 2;
        if (place->is_in_step && records.count > 0) {
            (void)take_call(replay, records);
        }
        return take_snapshot(replay, *snapshot) ? REPLAY_JUMP : REPLAY_WAITING;
    }
    if (place->is_foreign) {
        list_undecoded(replay, records);
    }
    return place->is_in_step && take_call(replay, records) ? REPLAY_CALL : REPLAY_WAITING;
}

/* Whether the record is of the instance that is followed. */
static bool is_followed(Replay *replay, const LogRecord *record)
{
    ReplayPlace *place = &replay->place;
    if (record->tag == FSMRT_LOG_SNAPSHOT) {
        replay->snapshots++;
        if (record->head.name != replay->layout.name) {
            return false;
        }
        const char *key = arena_printf(&replay->scratch, "%" PRIu32, record->instance);
        if (!map_get(&replay->known_ids, key)) {
            char *kept = arena_copy_text(replay->arena, key, strlen(key));
            map_put(&replay->known_ids, replay->arena, kept, kept);
            PUSH(replay->arena, replay->ids, record->instance);
        }
        place->instance = place->has_instance ? place->instance : record->instance;
        place->has_instance = true;
    }
    return place->has_instance && record->instance == place->instance;
}

static void report_nothing_found(Replay *replay)
{
    Diagnostics *diagnostics = replay->player->diagnostics;
    const char *name = replay->options.name;
    if (replay->snapshots == 0 || (replay->ids.count > 0 && !replay->options.picks_instance)) {
        report_error(diagnostics, (Span){0},
                     "%s is not a log, or is cut short before its first snapshot", name);
    } else if (replay->ids.count == 0) {
        report_error(diagnostics, (Span){0}, "%s was recorded from another machine than '%s'", name,
                     machine_of(replay)->name);
    } else {
        report_error(diagnostics, (Span){0},
                     "%s has no whole snapshot of instance %" PRIu32 " of '%s'", name,
                     replay->place.instance, machine_of(replay)->name);
    }
}

/* A call that the log cuts short is played as far as is known, since a target that crashed leaves
 * just that. Its last record may have lost its operands. */
static ReplayStep finish(Replay *replay, LogRecordList records, const LogCursor *cursor)
{
    ReplayPlace *place = &replay->place;
    bool played = false;
    place->has_ended = true;
    if (!place->has_begun) {
        report_nothing_found(replay);
    } else if (records.count > 0 || (cursor->is_synced && cursor->offset < replay->bytes.length)) {
        for (size_t dropped = 0; place->is_in_step && records.count > 0 && dropped < 2; dropped++) {
            LogDecoder decoder = new_decoder(replay);
            fsmrt_time last_tick = place->last_tick;
            (void)decode_call(&decoder, records, &last_tick);
            if (!decoder.fault) {
                played = take_call(replay, records);
                break;
            }
            records.count--;
        }
        report_fault(replay, replay->bytes.length,
                     played ? "the log is cut short inside that last call, so the target may not "
                              "have finished it"
                            : "the log is cut short");
    }
    return played ? REPLAY_CALL : REPLAY_ENDED;
}

static ReplayStep next_step(Replay *replay)
{
    ReplayPlace *place = &replay->place;
    LogCursor ahead = place->cursor;
    LogRecordList records = {0};
    for (;;) {
        if (records.count == 0) {
            place->cursor = ahead;
            arena_clear(&replay->scratch);
        }
        LogRecord record;
        const LogOutcome outcome = log_next(&ahead, &replay->bytes, replay->is_complete, &record);
        if (outcome == LOG_EXHAUSTED) {
            return replay->is_complete ? finish(replay, records, &ahead) : REPLAY_WAITING;
        }
        if (outcome != LOG_RECORD) {
            report_break(replay, outcome, record.offset);
            place->has_instance = place->has_begun || replay->options.picks_instance;
            records = (LogRecordList){0};
        } else if (is_followed(replay, &record)) {
            PUSH(&replay->scratch, records, record);
            if (is_end_tag(record.tag)) {
                place->cursor = ahead;
                const ReplayStep step = take_group(replay, records);
                if (step != REPLAY_WAITING) {
                    return step;
                }
                records = (LogRecordList){0};
            }
        }
    }
}

ReplayStep replay_step(Replay *replay)
{
    replay->place.began = replay->player->instance.now;
    const ReplayStep step = replay->place.has_ended ? REPLAY_ENDED : next_step(replay);
    diagnostics_flush(replay->player->diagnostics);
    return step;
}
