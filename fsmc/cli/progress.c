/* A terminal gets one line that is rewritten, and a log gets a new line now and then. */
#include "cli/progress.h"

#include "platform/clock.h"
#include "platform/interrupts.h"
#include "platform/terminal.h"

/* In seconds. */
static const double patience = 1;
static const double terminal_interval = 0.25;
static const double log_interval = 10;

typedef struct ProgressMeter {
    Observer observer;
    double began;
    double next_report;
    int width; /* of the line that is on the terminal */
    bool was_interrupted;
} ProgressMeter;

static void begin(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    (void)instance;
    (void)command;
    ProgressMeter *meter = (ProgressMeter *)observer;
    meter->began = clock_seconds();
    meter->next_report = meter->began + patience;
    meter->was_interrupted = false;
}

static void clear_line(ProgressMeter *meter)
{
    if (meter->width > 0) {
        (void)fprintf(stderr, "\r%*s\r", meter->width, "");
    }
    meter->width = 0;
}

/* At the prompt, Ctrl-C ends a command between its ticks. One tick cannot be left half done, so if
 * that takes too long, the session ends instead. */
static void give_up_if_interrupted(ProgressMeter *meter)
{
    if (meter->was_interrupted) {
        interrupts_stop_catching();
        interrupts_deliver_caught();
    }
    meter->was_interrupted = is_interrupted();
}

static void advance(Observer *observer, const ScriptCommand *command, double share)
{
    ProgressMeter *meter = (ProgressMeter *)observer;
    const double now = clock_seconds();
    if (now < meter->next_report) {
        return;
    }
    const bool rewrites = is_terminal(stderr);
    meter->next_report = now + (rewrites ? terminal_interval : log_interval);
    clear_line(meter);
    give_up_if_interrupted(meter);
    const int width =
        fprintf(stderr, "fsmc: the tick at line %u is %.1f%% done, with about %.0f s to go%s",
                span_line(command->span), 100 * share, (now - meter->began) * (1 - share) / share,
                rewrites ? "" : "\n");
    meter->width = rewrites ? width : 0;
}

static void end(Observer *observer, const Instance *instance, const ScriptCommand *command,
                fsmrt_result result)
{
    (void)instance;
    (void)command;
    (void)result;
    clear_line((ProgressMeter *)observer);
}

Observer *progress_observer(Arena *arena)
{
    ProgressMeter *meter = NEW(arena, ProgressMeter);
    meter->observer = (Observer){.begin = begin, .end = end, .advance = advance};
    return &meter->observer;
}
