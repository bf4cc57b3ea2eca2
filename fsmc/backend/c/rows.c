/* The hierarchy's tables as C: one row to a line, beside the source that it came from. */
#include "backend/c/steps.h"

#include <string.h>

/* Longer triggers overflow their column, so that one long name does not widen every row. */
enum { TRIGGER_COLUMN_LIMIT = 48 };

static const char *name_of(CWriter *writer, const State *state)
{
    return state->parent == NULL ? "the machine" : comment_text(writer, state->short_name);
}

static bool has_lasts(const CWriter *writer)
{
    return tables_use(writer->tables, FSMRT_HAS_PLACES);
}

static bool has_guards(const CWriter *writer)
{
    return tables_use(writer->tables, FSMRT_HAS_GUARDS) || writer->design->shares_walker;
}

static void write_id_member(CWriter *writer, bool is_present, const char *name)
{
    if (is_present) {
        line(writer, "%s %s;", id_type(writer), name);
    }
}

/* A machine's own copy of the walker reads only the columns that the machine needs. */
static void write_row_types(CWriter *writer)
{
    if (writer->design->shares_walker) {
        line(writer, "typedef fsmrt_state8 @_fsm_state_row;");
        line(writer, "typedef fsmrt_row8 @_fsm_rule_row;");
    } else {
        line(writer, "typedef struct {");
        write_id_member(writer, true, "parent");
        write_id_member(writer, has_lasts(writer), "last");
        write_id_member(writer, true, "entry");
        write_id_member(writer, true, "exit");
        line(writer, "uint%u_t first_row;", row_index_width(writer->tables));
        line(writer, "} @_fsm_state_row;");
        blank_line(writer);
        line(writer, "typedef struct {");
        write_id_member(writer, true, "trigger");
        write_id_member(writer, has_guards(writer), "guard");
        write_id_member(writer, true, "effect");
        write_id_member(writer, true, "target");
        write_id_member(writer, true, "domain");
        line(writer, "} @_fsm_rule_row;");
    }
    blank_line(writer);
}

static const char *optional_column(CWriter *writer, bool is_present, int width, uint32_t value)
{
    return is_present ? format(writer, " %*u,", width, value) : "";
}

static void write_states(CWriter *writer)
{
    const Tables *tables = writer->tables;
    line(writer,
         "/* States are numbered from the machine itself, so each is one more than its @_state.");
    line(writer, " * Guards and effects are numbered from 1, and 0 is none. */");
    line(writer, "static const FSMRT_ROM @_fsm_state_row @_fsm_states[] = {");
    line(writer, "/* parent %s entry  exit  first row */", has_lasts(writer) ? " last" : "");
    for (size_t i = 0; i < tables->states.count; i++) {
        const fsmrt_state32 *row = &tables->states.items[i];
        const char *name =
            i < writer->machine->states.count
                ? format(writer, "%zu: %s", i, name_of(writer, writer->machine->states.items[i]))
                : "the end of the rows";
        line(writer, "{%8u,%s %4u, %4u, %9u}, /* %s */", row->parent,
             optional_column(writer, has_lasts(writer), 4, row->last), row->entry, row->exit,
             row->first_row, name);
    }
    line(writer, "};");
    blank_line(writer);
}

static const char *trigger_text(CWriter *writer, size_t row)
{
    static const char *const fixed[FSMRT_ON_FIRST_EVENT] = {
        [FSMRT_ON_WHEN] = "FSMRT_ON_WHEN",       [FSMRT_ON_DURING] = "FSMRT_ON_DURING",
        [FSMRT_ON_ALWAYS] = "FSMRT_ON_ALWAYS",   [FSMRT_ON_HOLD] = "FSMRT_ON_HOLD",
        [FSMRT_ON_INITIAL] = "FSMRT_ON_INITIAL", [FSMRT_ON_ALSO] = "FSMRT_ON_ALSO",
    };
    const uint32_t trigger = writer->tables->rows.items[row].trigger;
    const Event *event = writer->tables->origins.items[row].event;
    if (trigger < FSMRT_ON_FIRST_EVENT) {
        return format(writer, "%s,", fixed[trigger]);
    }
    if (event != NULL) {
        return format(writer, "FSMRT_ON(%s),", event_symbol(writer, event));
    }
    return format(writer, "%u,", trigger);
}

static const char *describe_transition(CWriter *writer, const fsmrt_row32 *row, RowOrigin origin)
{
    const Reaction *reaction = origin.reaction;
    const Transition *transition = origin.transition;
    Buffer text = {0};
    if (origin.event != NULL) {
        buffer_printf(&text, "on %s", comment_text(writer, origin.event->name));
    } else {
        buffer_add(&text,
                   origin.state->kind == STATE_CHOICE ? "choice" : quote(writer, reaction->span));
    }
    if (transition != reaction->branches.items[0]) {
        buffer_add(&text, " else");
    }
    if (transition->guard != NULL && reaction->kind != TRIGGER_WHEN) {
        buffer_printf(&text, " if %s", quote(writer, transition->guard->span));
    }
    if (row->target != 0) {
        buffer_printf(&text, " -> %s%s",
                      name_of(writer, writer->machine->states.items[row->target]),
                      transition->reenter ? " reenter" : "");
    }
    return buffer_finish(&text, writer->arena);
}

static const char *describe_row(CWriter *writer, const fsmrt_row32 *row, RowOrigin origin)
{
    const char *target = name_of(writer, writer->machine->states.items[row->target]);
    switch (row->trigger) {
    case FSMRT_ON_INITIAL:
        return format(writer, "starts in %s", target);
    case FSMRT_ON_ALSO:
        return format(writer, "... and %s", target);
    case FSMRT_ON_DURING:
        return "during";
    case FSMRT_ON_HOLD:
        return "counts each `for`";
    default:
        break;
    }
    if (origin.transition != NULL) {
        return describe_transition(writer, row, origin);
    }
    if (origin.event != NULL) {
        return format(writer, "defer %s", comment_text(writer, origin.event->name));
    }
    return format(writer, "%s starts again", quote(writer, origin.reaction->span));
}

static void write_rows(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const char **triggers = NEW_ARRAY(writer->arena, const char *, tables->origins.count);
    int width = (int)strlen("trigger   ");
    for (size_t i = 0; i < tables->origins.count; i++) {
        triggers[i] = trigger_text(writer, i);
        const size_t length = strlen(triggers[i]);
        width = (int)length > width && length <= TRIGGER_COLUMN_LIMIT ? (int)length : width;
    }
    line(writer,
         "/* A state takes its first row whose trigger matches and whose guard passes. All that");
    line(writer,
         " * is active inside the domain exits, the effect runs, and the target is entered. */");
    line(writer, "static const FSMRT_ROM @_fsm_rule_row @_fsm_rows[] = {");
    line(writer, "/* %-*s%s effect target domain */", width - 2, "trigger",
         has_guards(writer) ? " guard" : "");
    for (size_t i = 0; i < tables->origins.count; i++) {
        const fsmrt_row32 *row = &tables->rows.items[i];
        const RowOrigin origin = tables->origins.items[i];
        line(writer, "{%-*s%s %5u, %5u, %5u}, /* %zu: %s: %s */", width, triggers[i],
             optional_column(writer, has_guards(writer), 5, row->guard), row->effect, row->target,
             row->domain, i, name_of(writer, origin.state), describe_row(writer, row, origin));
    }
    if (walker_row_count(tables) > tables->origins.count) {
        line(writer, "{%-*s%s %5u, %5u, %5u}, /* the end */", width, "0,",
             optional_column(writer, has_guards(writer), 5, 0), 0U, 0U, 0U);
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_places(CWriter *writer)
{
    static const char *const kinds[] = {
        [FSMRT_KIND_STATE] = "STATE,",
        [FSMRT_KIND_PARALLEL] = "PARALLEL,",
        [FSMRT_KIND_FINAL] = "FINAL,",
        [FSMRT_KIND_HISTORY] = "HISTORY,",
        [FSMRT_KIND_DEEP_HISTORY] = "DEEP_HISTORY,",
    };
    const Tables *tables = writer->tables;
    line(writer, "static const FSMRT_ROM fsmrt_place%u @_fsm_places[] = {", tables->width);
    line(writer, "/* kind                 region  history, or trigger when done */");
    for (size_t i = 0; i < tables->places.count; i++) {
        const fsmrt_place32 *place = &tables->places.items[i];
        line(writer, "{FSMRT_KIND_%-13s %4u, %7u}, /* %zu: %s */", kinds[place->kind],
             place->region, place->link, i, name_of(writer, writer->machine->states.items[i]));
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_histories(CWriter *writer)
{
    const Tables *tables = writer->tables;
    line(writer, "static const FSMRT_ROM fsmrt_history%u @_fsm_histories[] = {", tables->width);
    line(writer, "/* state, and the first and count of its places in the memory */");
    for (size_t i = 0; i < tables->histories.count; i++) {
        const fsmrt_history32 *history = &tables->histories.items[i];
        line(writer, "{%u, %u, %u}, /* %s */", history->state, history->first, history->count,
             name_of(writer, writer->machine->states.items[history->state]));
    }
    line(writer, "};");
    blank_line(writer);
}

/* C++ has no designated initialisers before C++20, so a comment names each member. */
static void write_pointer(CWriter *writer, bool present, const char *prefix, const char *name)
{
    line(writer, "/* %s */ %s,", name,
         present ? format(writer, "%s@_fsm_%s", prefix, name) : "NULL");
}

static void write_extras(CWriter *writer)
{
    const Tables *tables = writer->tables;
    write_places(writer);
    if (tables->histories.count > 0) {
        write_histories(writer);
    }
    line(writer, "static const FSMRT_ROM fsmrt_extras @_fsm_extras = {");
    write_pointer(writer, true, "", "places");
    write_pointer(writer, tables->histories.count > 0, "", "histories");
    line(writer, "/* regions */ %uU,", tables->extras.regions);
    line(writer, "/* history_count */ %uU,", tables->extras.history_count);
    line(writer, "};");
    blank_line(writer);
}

void write_hierarchy(CWriter *writer)
{
    const Tables *tables = writer->tables;
    write_row_types(writer);
    write_states(writer);
    write_rows(writer);
    if (tables_use(tables, FSMRT_HAS_PLACES)) {
        write_extras(writer);
    }
    if (tables_use(tables, FSMRT_HAS_GUARDS)) {
        line(writer, "static unsigned @_fsm_guard(const fsmrt_call *$call, unsigned $id);");
    }
    if (tables_use(tables, FSMRT_HAS_EFFECTS)) {
        line(writer, "static void @_fsm_effect(fsmrt_call *$call, unsigned $id);");
    }
    if (tables_use(tables, FSMRT_HAS_DONE)) {
        line(writer, "static void @_fsm_done(fsmrt_call *$call, unsigned $id);");
    }
    blank_line(writer);
    line(writer, "static const FSMRT_ROM fsmrt_tables @_fsm_tables = {");
    write_pointer(writer, true, "", "states");
    write_pointer(writer, true, "", "rows");
    write_pointer(writer, tables_use(tables, FSMRT_HAS_PLACES), "&", "extras");
    write_pointer(writer, tables_use(tables, FSMRT_HAS_GUARDS), "", "guard");
    write_pointer(writer, tables_use(tables, FSMRT_HAS_EFFECTS), "", "effect");
    write_pointer(writer, tables_use(tables, FSMRT_HAS_DONE), "", "done");
    line(writer, "};");
    blank_line(writer);
}
