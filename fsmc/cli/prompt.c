/* The prompt: what it shows, what it completes, and the three commands that scripts lack. */
#include "cli/prompt.h"

#include "cli/editor.h"
#include "cli/simulation.h"
#include "platform/files.h"
#include "platform/interrupts.h"
#include "sim/text.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\n"

/* Beyond these, the prompt would leave no room to type, and a list would fill the screen. */
enum { PROMPT_WIDTH = 40, EVENTS_SHOWN = 24 };

static const Machine *machine_of(const Player *player)
{
    return player->instance.tables->machine;
}

static void offer_events(const Player *player, Candidates *words)
{
    const Machine *machine = machine_of(player);
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (!event->is_private) {
            PUSH(player->arena, *words,
                 arena_printf(player->arena, "%s%s", event->name,
                              event->parameters.count ? "(" : ""));
        }
    }
}

static void offer_fields(const Player *player, const char *after, Candidates *words)
{
    const Machine *machine = machine_of(player);
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (!field->is_internal) {
            PUSH(player->arena, *words,
                 arena_printf(player->arena, "%s%s", field->slot.name, after));
        }
    }
}

static bool is_query(const Function *function)
{
    return function->result != NULL;
}

static bool is_action(const Function *function)
{
    return function->result == NULL;
}

static void offer_functions(const Player *player, bool (*wanted)(const Function *),
                            const char *after, Candidates *words)
{
    const Machine *machine = machine_of(player);
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (wanted(function)) {
            PUSH(player->arena, *words, arena_printf(player->arena, "%s%s", function->name, after));
        }
    }
}

static void offer_operands(const Player *player, Candidates *words)
{
    const Machine *machine = machine_of(player);
    offer_fields(player, "", words);
    offer_functions(player, is_query, "(", words);
    for (size_t i = 0; i < machine->events.count; i++) {
        if (machine->events.items[i]->is_timer) {
            PUSH(player->arena, *words, machine->events.items[i]->name);
        }
    }
    for (size_t i = 0; i < machine->constants.count; i++) {
        PUSH(player->arena, *words, machine->constants.items[i]->name);
    }
    for (size_t i = 0; i < machine->types.count; i++) {
        const Type *type = machine->types.items[i];
        for (size_t member = 0; member < type->members.count; member++) {
            PUSH(
                player->arena, *words,
                arena_printf(player->arena, "%s.%s", type->name, type->members.items[member].text));
        }
    }
    static const char *const built_in[] = {"active(", "elapsed(", "true", "false"};
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        PUSH(player->arena, *words, built_in[i]);
    }
}

static void offer_commands(const Player *player, Candidates *words)
{
    for (size_t i = 0; script_keyword(i); i++) {
        PUSH(player->arena, *words, arena_printf(player->arena, "%s ", script_keyword(i)));
    }
    static const char *const own[] = {"show", "help", "quit"};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        PUSH(player->arena, *words, own[i]);
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static const char *without_blanks(Arena *arena, const char *text)
{
    Buffer kept = {0};
    for (; *text; text++) {
        if (!strchr(BLANKS, *text)) {
            buffer_add_char(&kept, *text);
        }
    }
    return buffer_finish(&kept, arena);
}

static Candidates complete(void *context, const char *before)
{
    const Player *player = context;
    const Machine *machine = machine_of(player);
    const char *line = without_blanks(player->arena, before);
    Candidates words = {0};
    if (*line == '\0') {
        offer_commands(player, &words);
    } else if (strcmp(line, "send") == 0 || strcmp(line, "feed") == 0) {
        offer_events(player, &words);
    } else if (strcmp(line, "set") == 0) {
        offer_fields(player, " = ", &words);
        offer_functions(player, has_answer, "() = ", &words);
    } else if (ends_with(line, "active(") || ends_with(line, "elapsed(")) {
        for (size_t i = 1; i < machine->states.count; i++) {
            PUSH(player->arena, words, machine->states.items[i]->short_name);
        }
    } else if (strcmp(line, "expectcalls") == 0 ||
               (starts_with(line, "expectcalls") && ends_with(line, "),"))) {
        offer_functions(player, is_action, "(", &words);
    } else {
        offer_operands(player, &words);
        if (strcmp(line, "expect") == 0) {
            PUSH(player->arena, words, "calls ");
            PUSH(player->arena, words, "result ");
        } else if (starts_with(line, "tick") && strcmp(line, "tick") != 0) {
            PUSH(player->arena, words, "repeat ");
        }
    }
    return words;
}

/* Marks each of the host's events that an active state has a transition for, or defers. */
static const bool *awaited_events(const Player *player)
{
    const Machine *machine = machine_of(player);
    bool *awaited = NEW_ARRAY(player->arena, bool, machine->events.count);
    const Tables *tables = player->instance.tables;
    for (size_t row = 0; row < tables->origins.count; row++) {
        const RowOrigin *origin = &tables->origins.items[row];
        if (origin->event && !origin->event->is_private &&
            instance_in(&player->instance, origin->state)) {
            awaited[origin->event->index] = true;
        }
    }
    return awaited;
}

static void print_signature(const Event *event)
{
    printf("%s", event->name);
    for (size_t i = 0; i < event->parameters.count; i++) {
        const Slot *parameter = &event->parameters.items[i];
        printf("%s%s: %s", i == 0 ? "(" : ", ", parameter->name, parameter->type->name);
    }
    printf("%s", event->parameters.count > 0 ? ")" : "");
}

static void print_sendable(const Player *player)
{
    const Machine *machine = machine_of(player);
    const bool *awaited = awaited_events(player);
    size_t count = 0;
    for (size_t i = 0; i < machine->events.count; i++) {
        if (awaited[i] && ++count <= EVENTS_SHOWN) {
            printf("%s", count == 1 ? "    can send: " : ", ");
            print_signature(machine->events.items[i]);
        }
    }
    if (count > EVENTS_SHOWN) {
        printf(" and %zu more", count - EVENTS_SHOWN);
    }
    printf("%s", count > 0 ? "\n" : "");
}

static void print_next_tick(const Player *player)
{
    const Instance *instance = &player->instance;
    const fsmrt_time due = interpret_next_tick(&instance->call);
    if (due != FSMRT_NEVER) {
        Buffer text = {0};
        text_duration(&text, machine_of(player), due);
        printf("    next timer: tick %s\n", buffer_finish(&text, player->arena));
    }
}

static void print_guidance(const Player *player)
{
    if (instance_running(&player->instance)) {
        print_sendable(player);
        print_next_tick(player);
    }
}

static void show(const Player *player)
{
    const Machine *machine = machine_of(player);
    Buffer text = {0};
    text_fields(&text, &player->instance);
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *query = machine->functions.items[i];
        if (has_answer(query)) {
            buffer_printf(&text, "    %s() = ", query->name);
            text_value(&text, machine, answer_slot(query).type, player->answers[i],
                       NOTATION_SCRIPT);
            buffer_add_char(&text, '\n');
        }
    }
    buffer_add(&text, "    active: ");
    text_active(&text, &player->instance);
    printf("%s\n", buffer_finish(&text, player->arena));
    print_guidance(player);
}

static void help(void)
{
    printf("    send EVENT(ARGUMENTS)    send an event\n"
           "    tick 16ms [repeat 60]    let time pass\n"
           "    feed EVENT \"TEXT\" 0x55   send an event once for each byte or value\n"
           "    set FIELD = VALUE        change a var or an input\n"
           "    set QUERY() = VALUE      fix a query's answer, or an action's result\n"
           "    expect CONDITION         check it, and show what it reads if it is false\n"
           "    expect calls A(), B(1)   check the actions that the last command called\n"
           "    expect result handled    check the result of the last command\n"
           "    print EXPRESSION         show its value\n"
           "    save [FILE], load [FILE] keep the machine's state, and come back to it\n"
           "    include FILE             play a script\n"
           "    choose VALUE, seed N     steer random()\n"
           "    start, stop              start or stop the machine\n"
           "    show                     list the values and the active states\n"
           "    quit                     leave; so does Ctrl-D\n");
}

static const char *prompt_text(const Player *player)
{
    const Instance *instance = &player->instance;
    if (!instance_leaf(instance, 0)) {
        return player->commands_run > 0 ? "(stopped)> " : "(not started)> ";
    }
    Buffer buffer = {0};
    text_active(&buffer, instance);
    const bool cut = buffer.length > PROMPT_WIDTH;
    return arena_printf(player->arena, "%.*s%s> ", (int)PROMPT_WIDTH,
                        buffer_finish(&buffer, player->arena), cut ? "..." : "");
}

static bool begins_with_keyword(const char *line)
{
    bool found = false;
    for (size_t i = 0; !found && script_keyword(i); i++) {
        found = starts_with(line + strspn(line, BLANKS), script_keyword(i));
    }
    return found;
}

/* Whether the line is just this word, and perhaps a comment. */
static bool is_word(const char *line, const char *word)
{
    line += strspn(line, BLANKS);
    if (!starts_with(line, word)) {
        return false;
    }
    line += strlen(word);
    line += strspn(line, BLANKS);
    return *line == '\0' || *line == '#';
}

/* Ctrl-C ends a long tick, and not the session. */
static void play_until_interrupt(Player *player, const Script *script)
{
    player->interrupted = is_interrupted;
    interrupts_catch(CATCH_CTRL_C);
    player_play(player, script);
    interrupts_stop_catching();
}

/* Each line has diagnostics of its own, so that a mistake made twice is reported twice. */
static void play_line(Player *player, const char *line, bool guided)
{
    Diagnostics *outer = player->diagnostics;
    Diagnostics own = {.arena = player->arena, .handler = outer->handler};
    const Source *source = source_from_bytes(player->arena, &own, "<prompt>", line, strlen(line));
    const Script *script = source ? script_read_with_files(player->arena, &own, machine_of(player),
                                                           source, &disk_loader)
                                  : NULL;
    diagnostics_flush(&own);
    if (!script && guided && !begins_with_keyword(line)) {
        printf("    'help' lists the commands, and 'quit' leaves\n");
    } else if (script && script->commands.count > 0) {
        const uint64_t calls = player->commands_run;
        player->diagnostics = &own;
        const PlayerSave *written = player->saves;
        play_until_interrupt(player, script);
        write_saves(player, written);
        player->diagnostics = outer;
        if (guided && player->commands_run != calls) {
            print_guidance(player);
        }
    }
}

void prompt_run(Player *player, bool guided)
{
    Editor *editor = editor_open(player->arena, complete, player);
    if (!editor) {
        report_io_error(player->diagnostics, "cannot set up the terminal");
        return;
    }
    if (guided) {
        printf("Simulating %s. Set any inputs, then type 'start'; 'help' lists the commands.%s\n",
               machine_of(player)->name, editor_completes() ? " Tab completes." : "");
    }
    while (!ferror(stdout)) {
        const char *line = editor_read(editor, guided ? prompt_text(player) : "");
        if (!line || is_word(line, "quit")) {
            printf("%s", line || !guided ? "" : "\n");
            break;
        }
        if (is_word(line, "help")) {
            help();
        } else if (is_word(line, "show")) {
            show(player);
        } else {
            play_line(player, line, guided);
        }
    }
    editor_close(editor);
}
