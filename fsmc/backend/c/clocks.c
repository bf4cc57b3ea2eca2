/* The C for what a `timer` and elapsed() add to a machine, besides its effects. */
#include "backend/c/expression.h"
#include "backend/c/sections.h"

void write_stopwatches(CWriter *writer)
{
    const StateList timed = writer->tables->stopwatches;
    if (timed.count == 0) {
        return;
    }
    open_function(writer,
                  format(writer, "static inline void @_fsm_on_time(@ *self, fsmrt_time $stride)"));
    for (size_t i = 0; i < timed.count; i++) {
        const char *stopwatch = c_stopwatch(writer, i);
        line(writer, "if (%s) {", c_active(writer, timed.items[i]));
        line(writer, "%s = fsmrt_count_up(%s, $stride);", stopwatch, stopwatch);
        line(writer, "}");
    }
    close_function(writer);
}

void write_timer_readers(CWriter *writer)
{
    for (size_t i = 0; i < writer->machine->events.count; i++) {
        const Event *event = writer->machine->events.items[i];
        if (event->is_timer) {
            open_function(writer, format(writer, "fsmrt_time %s(const @ *self)",
                                         timer_symbol(writer, event)));
            line(writer, "return %s;", c_time_left(writer, event));
            close_function(writer);
        }
    }
}
