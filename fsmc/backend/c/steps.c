/* Specialises the runtime to a machine, and gives it the functions that take each kind of step. */
#include "backend/c/steps.h"

#include "analysis/walk.h"
#include "backend/c/effect.h"
#include "backend/c/instance.h"

static void write_features(CWriter *writer, unsigned long features)
{
#define FEATURE(name)       \
    {                       \
        FSMRT_##name, #name \
    }
    static const struct {
        unsigned long bit;
        const char *name;
    } names[] = {
        FEATURE(HAS_EVENTS),      FEATURE(HAS_ALWAYS),   FEATURE(HAS_QUEUES),
        FEATURE(HAS_DEFER),       FEATURE(HAS_AFTER),    FEATURE(HAS_EVERY),
        FEATURE(HAS_DELAYS),      FEATURE(HAS_FOR),      FEATURE(HAS_WHEN),
        FEATURE(HAS_DURING),      FEATURE(HAS_FINISH),   FEATURE(HAS_HISTORY),
        FEATURE(HAS_STOPWATCHES), FEATURE(HAS_TRACE),    FEATURE(HAS_REGIONS),
        FEATURE(HAS_DONE),        FEATURE(HAS_GUARDS),   FEATURE(HAS_EFFECTS),
        FEATURE(HAS_INITIALS),    FEATURE(HAS_WALKER),   FEATURE(IS_FAST),
        FEATURE(IS_LIGHT),        FEATURE(HAS_HANDLERS), FEATURE(HAS_LONE_TIMER),
        FEATURE(HAS_RELAYS),
    };
#undef FEATURE
    enum { TO_A_LINE = 3 };
    Buffer text = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((features & names[i].bit) != 0) {
            const char *before = count % TO_A_LINE == 0 ? " | \\\n                        " : " | ";
            buffer_printf(&text, "%sFSMRT_%s", count++ > 0 ? before : "", names[i].name);
        }
    }
    line(writer, "#define FSMRT_FEATURES (%s)",
         count > 0 ? buffer_finish(&text, writer->arena) : "0UL");
}

static void define_number(CWriter *writer, const char *name, unsigned number)
{
    line(writer, "#define FSMRT_%s %uU", name, number);
}

static void define_queue(CWriter *writer, const char *name, unsigned queue)
{
    line(writer, "#define FSMRT_%s_QUEUE %s", name,
         queue == FSMRT_NO_QUEUE ? "FSMRT_NO_QUEUE" : format(writer, "%uU", queue));
}

static void write_delayed(CWriter *writer)
{
    const Tables *tables = writer->tables;
    line(writer, "static const FSMRT_ROM %s @_fsm_delayed[] = {", id_type(writer));
    for (size_t i = 0; i < tables->delayed.count; i++) {
        line(writer, "%s, /* timer %zu */",
             event_symbol(writer, writer->machine->events.items[tables->delayed.items[i]]),
             tables->extras.first_delayed + i);
    }
    line(writer, "};");
    blank_line(writer);
}

static void define_counts(CWriter *writer)
{
    const Tables *tables = writer->tables;
    define_number(writer, "EVENTS", tables->runtime.events);
    define_queue(writer, "SENT", tables->runtime.sent_queue);
    if (tables_use(tables, FSMRT_HAS_DEFER)) {
        define_queue(writer, "DEFERRED", tables->extras.deferred_queue);
    }
    if (tables_use(tables, FSMRT_HAS_QUEUES)) {
        define_number(writer, "QUEUES", tables->runtime.queues);
        define_number(writer, "QUEUE_SIZE", tables->runtime.queue_size);
    }
    if (tables_use(tables, FSMRT_HAS_TIMERS)) {
        line(writer, "#define FSMRT_TIME %s", timer_type(writer));
        define_number(writer, "STATE_TIMERS", tables->extras.first_delayed);
        define_number(writer, "FIRING_TIMERS", tables->runtime.firing_timers);
        define_number(writer, "TIMERS", tables->runtime.timers);
    }
}

static bool has_lone_timer(const CWriter *writer)
{
    const EmitOptions *options = writer->options;
    return writer->tables->runtime.firing_timers == 1 &&
           !tables_use(writer->tables, FSMRT_HAS_EVERY) && !options->reflect && !options->crowd &&
           !options->checked && !options->record;
}

static unsigned long features_of(const CWriter *writer, bool has_walker)
{
    const unsigned long for_walker = FSMRT_HAS_REGIONS | FSMRT_HAS_DONE | FSMRT_HAS_GUARDS |
                                     FSMRT_HAS_EFFECTS | FSMRT_HAS_INITIALS;
    const unsigned long used = writer->tables->features;
    return (has_walker ? used | FSMRT_HAS_WALKER : used & ~for_walker) |
           (wants_speed(writer->options) ? FSMRT_IS_FAST : 0) |
           (writer->design->lookup.is_light ? FSMRT_IS_LIGHT : 0) |
           (writer->design->lookup.has_handlers ? FSMRT_HAS_HANDLERS : 0) |
           (writer->design->relays.events.count > 0 ? FSMRT_HAS_RELAYS : 0) |
           (has_lone_timer(writer) ? FSMRT_HAS_LONE_TIMER : 0);
}

typedef struct FloatFinder {
    Walker walker;
    bool found;
} FloatFinder;

static void note_float(Walker *walker, const Expr *node)
{
    ((FloatFinder *)walker)->found |= node->type->kind == TYPE_FLOAT;
}

/* It is no #warning, which would stop a build with -Werror that used to pass. */
static void warn_of_fast_math(CWriter *writer)
{
    FloatFinder finder = {.walker.node = note_float};
    for (size_t i = 0; i < writer->machine->states.count && !finder.found; i++) {
        walk_state(&finder.walker, writer->machine->states.items[i]);
    }
    if (finder.found) {
        line(writer, "#if FSMRT_FAST_MATH");
        line(writer, "#pragma message(\"warning: with fast math, the f32 results of machine @ may "
                     "differ from fsmc's\")");
        line(writer, "#endif");
        blank_line(writer);
    }
}

void write_runtime(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const bool has_walker = writer->design->walks && !writer->design->shares_walker;
    warn_of_fast_math(writer);
    if (tables->delayed.count > 0) {
        write_delayed(writer);
    }
    line(writer, "/* The runtime, with only what this machine uses. */");
    line(writer, "#define FSMRT_OWN(name) @_fsm_##name");
    write_features(writer, features_of(writer, has_walker));
    line(writer, "#define FSMRT_SELF struct @");
    line(writer, "#define FSMRT_EVENT struct @_event");
    line(writer, "#define FSMRT_ID %s", id_type(writer));
    define_counts(writer);
    if (has_walker) {
        line(writer, "#define FSMRT_STATE_ROW @_fsm_state_row");
        line(writer, "#define FSMRT_RULE_ROW @_fsm_rule_row");
        line(writer, "#define FSMRT_PLACE_ROW fsmrt_place%u", tables->width);
        line(writer, "#define FSMRT_HISTORY_ROW fsmrt_history%u", tables->width);
    }
    line(writer, "#include \"fsmrt_specialise.h\"");
    blank_line(writer);
}

static void write_step_function(CWriter *writer, StepKind kind)
{
    const StepForm form = writer->design->sets[kind].form;
    if (form == FORM_DIRECT) {
        write_direct_tables(writer, kind);
    }
    Body body;
    begin_body(writer, &body);
    if (form == FORM_DIRECT) {
        write_direct_body(writer, kind);
    } else {
        line(writer, "return %s;",
             form == FORM_TABLE ? c_table_step(writer, kind) : c_walk(writer, kind));
    }
    end_body(writer, &body);

    const char *type = NULL;
    const char *name = NULL;
    bool is_used = true;
    if (kind == STEPS_EVENT) {
        type = format(writer, "const @_event *");
        name = local_name(writer, "event");
        is_used = writer->needs.event;
    } else if (kind == STEPS_TIMER || kind == STEPS_REPEAT) {
        type = "unsigned ";
        name = local_name(writer, "timer");
        is_used = writer->needs.timer;
    } else if (kind == STEPS_DURING) {
        type = "fsmrt_time ";
        name = local_name(writer, "elapsed");
        is_used = writer->needs.dt;
    }
    open_function(writer, format(writer, "static inline fsmrt_result @_fsm_on_%s(@ *self%s)",
                                 step_name(kind),
                                 name != NULL ? format(writer, ", %s%s", type, name) : ""));
    if (!writer->needs.self) {
        line(writer, "(void)self;");
    }
    if (!is_used) {
        line(writer, "(void)%s;", name);
    }
    declare_choices(writer);
    write_body(writer, &body);
}

static void write_announcer(CWriter *writer)
{
    open_function(
        writer,
        format(writer, "static inline void @_fsm_announce(@ *self, const @_event *$event)"));
    write_effect(writer, &writer->tables->effects.items[writer->tables->runtime.announce]);
    close_function(writer);
}

void write_steps(CWriter *writer)
{
    const Design *design = writer->design;
    if (design->walks) {
        write_walker_callbacks(writer);
    }
    writer->elapsed = local_name(writer, "elapsed");
    if (design->table != NULL) {
        write_step_table(writer);
    }
    for (size_t i = 0; i < design->relays.events.count; i++) {
        write_relay(writer, design->relays.events.items[i]);
    }
    for (StepKind kind = STEPS_EVENT; kind <= STEPS_STOP; kind++) {
        if (design->sets[kind].form != FORM_UNUSED) {
            write_step_function(writer, kind);
        }
    }
    if (design->lookup.has_handlers) {
        write_handlers(writer);
    }
    if (tables_use(writer->tables, FSMRT_HAS_TRACE)) {
        write_announcer(writer);
    }
}
