/* The child's input and output are unnamed temporary files, so neither side can block the other,
 * and nothing is left behind. Interrupts are held meanwhile, so that the child is ended first. */
#include "platform/process.h"

#include "platform/child.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/interrupts.h"
#include "platform/system.h"

#include <errno.h>

/* Pauses start short and double, so that a quick program is not waited for long. */
static const double shortest_pause = 0.0005;
static const double longest_pause = 0.02;

static ProcessEnd wait_for(Child *child, const ProcessRequest *request)
{
    const double started = clock_seconds();
    double pause = shortest_pause;
    ProcessEnd end = {PROCESS_STOPPED, 0};
    while (!child_has_ended(child, &end)) {
        if (is_interrupted() ||
            (request->keep_waiting &&
             !request->keep_waiting(request->listener, clock_seconds() - started))) {
            child_kill(child);
            break;
        }
        clock_sleep(pause);
        pause = pause * 2 < longest_pause ? pause * 2 : longest_pause;
    }
    return end;
}

static ProcessEnd run_on_files(const ProcessRequest *request, FILE *input, FILE *output)
{
    Arena arena = {0};
    interrupts_hold();
    Child *child = child_start(&arena, request, input, output);
    const ProcessEnd end =
        child ? wait_for(child, request) : (ProcessEnd){PROCESS_NOT_STARTED, errno};
    arena_free(&arena);
    interrupts_release();
    return end;
}

ProcessEnd process_run(const ProcessRequest *request, Buffer *output)
{
    FILE *input = open_temporary();
    FILE *written = input ? open_temporary() : NULL;
    const bool ready = written && fputs(request->input, input) >= 0 && fflush(input) == 0 &&
                       fseek(input, 0, SEEK_SET) == 0;
    ProcessEnd end = {PROCESS_NO_TEMPORARY_FILE, errno};
    if (ready) {
        end = run_on_files(request, input, written);
        rewind(written);
        const int error = stream_read(written, SIZE_MAX, output);
        end = error != 0 ? (ProcessEnd){PROCESS_NO_TEMPORARY_FILE, error} : end;
    }
    if (input) {
        (void)fclose(input);
    }
    if (written) {
        (void)fclose(written);
    }
    return end;
}
