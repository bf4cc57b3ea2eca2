/* The side panel. It knows no machine: reflection gives the states and fields, and tracing the
 * journal. */
#include "view/picture.h"

#include "world/values.h"

#include <string.h>

enum { GAUGE_WIDTH = 14, JOURNAL_ROOM = 4 };

/* With `siblings`, the states beside an active one are listed too. */
static bool is_listed(const Agent *agent, unsigned state, bool siblings)
{
    const fsmrt_machine *machine = agent->kind->machine;
    const unsigned decider = siblings ? fsmrt_state_parent(machine, state) : state;
    return decider == FSMRT_NONE || fsmrt_in(machine, agent->mind, decider);
}

static int rows_wanted(const Agent *agent)
{
    const fsmrt_machine *machine = agent->kind->machine;
    int rows = JOURNAL_ROOM;
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        rows += is_listed(agent, state, true);
    }
    for (unsigned i = 0; fsmrt_field_at(machine, i); i++) {
        rows++;
    }
    return rows;
}

static int draw_states(Pane pane, int row, const Agent *agent)
{
    const fsmrt_machine *machine = agent->kind->machine;
    const bool siblings = row + rows_wanted(agent) <= pane.rows;
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        if (is_listed(agent, state, siblings)) {
            const bool active = fsmrt_in(machine, agent->mind, state);
            pane_print(pane, 2 * (int)state_depth(machine, state), row++,
                       active ? agent_mood(agent).colour : GREY, active, "%c %s",
                       active ? '>' : ' ', fsmrt_state_name(machine, state));
        }
    }
    return row;
}

/* What the line gives a field, or NULL. */
static const char *setting_of(const Entity *line, const fsmrt_field *field)
{
    for (size_t i = line ? line->setting_count : 0; i-- > 0;) {
        if (strcmp(line->settings[i].field.text, field->name) == 0) {
            return line->settings[i].value.text;
        }
    }
    return NULL;
}

/* It scrolls to keep the chosen field in sight. */
static int draw_fields(Pane pane, int row, const Agent *agent, Properties properties,
                       const Entity *line)
{
    const int excess = properties.is_open ? row + (int)properties.row + 1 - pane.rows : 0;
    const fsmrt_field *field;
    for (unsigned i = excess > 0 ? (unsigned)excess : 0; (field = property_at(agent, i)); i++) {
        const char *given = setting_of(line, field);
        const ValueText own = value_format(field, fsmrt_get(field, agent->mind));
        pane_print(pane, 0, row, field->is_input ? CYAN : BLUE, false, "%-17.17s", field->name);
        pane_print(pane, 18, row, given ? YELLOW : WHITE, given != NULL, "%s",
                   given ? given : own.text);
        for (int x = 0; properties.is_open && i == properties.row && pane_cell(pane, x, row); x++) {
            pane_cell(pane, x, row)->ground = GROUND_CURSOR;
            pane_cell(pane, x, row)->colour = WHITE;
        }
        row++;
    }
    return row;
}

/* The newest first. */
static void draw_journal(Pane pane, int row, const Agent *agent)
{
    const World *world = agent->world;
    const fsmrt_machine *machine = agent->kind->machine;
    const Journal *journal = &world->journals[agent->handle.index];
    for (uint32_t age = 1; age <= journal->count && age <= JOURNAL_LENGTH; age++, row++) {
        const JournalEntry entry = journal->entries[(journal->count - age) % JOURNAL_LENGTH];
        const int column =
            pane_print(pane, 0, row, GREY, false, "%6.1f ", (double)entry.tick / world->setup.rate);
        if (entry.is_event) {
            pane_print(pane, column, row, ORANGE, false, "on %s",
                       fsmrt_event_name(machine, entry.id));
        } else {
            pane_print(pane, column, row, WHITE, false, "-> %s",
                       fsmrt_state_name(machine, entry.id));
        }
    }
}

void draw_panel(Pane pane, const Agent *agent, Properties properties, const Entity *line)
{
    int row = 0;
    pane_print(pane, 0, row++, WHITE, true, "%s %u%s", fsmrt_machine_name(agent->kind->machine),
               (unsigned)agent->handle.index, world_is_frozen(agent) ? " (frozen)" : "");
    const float gauge = agent_gauge(agent);
    if (gauge >= 0) {
        const int start = pane_print(pane, 0, row, GREY, false, "%s ", agent->kind->gauge);
        for (int i = 0; i < GAUGE_WIDTH; i++) {
            const bool is_filled = (float)i + 0.5F < gauge * GAUGE_WIDTH;
            pane_put(pane, start + i, row, is_filled ? L'#' : L'-', is_filled ? GREEN : GREY,
                     false);
        }
        row++;
    }
    if (!properties.is_open || row + rows_wanted(agent) < pane.rows) {
        row = draw_states(pane, row + 1, agent);
    }
    row = draw_fields(pane, row + 1, agent, properties, line);
    if (!line) {
        draw_journal(pane, row + 1, agent);
    }
}
