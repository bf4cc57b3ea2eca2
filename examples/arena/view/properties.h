/* The property grid: choosing one of an agent's fields, and typing its value. Reflection gives the
 * fields, their ranges and their enums' members, so it knows no machine. */
#ifndef ARENA_VIEW_PROPERTIES_H
#define ARENA_VIEW_PROPERTIES_H

#include "view/bars.h"
#include "world/world.h"

/* Stores a value, which has been checked and is also given as text. With no text, it is to put the
 * default back. */
typedef bool (*FieldWriter)(void *context, const fsmrt_field *field, fsmrt_value value,
                            const char *text, Problem *problem);

typedef struct Properties {
    bool is_open;
    unsigned row; /* among the fields that are shown */
} Properties;

/* The field on a row of the grid, or NULL. Opaque ones have none. */
const fsmrt_field *property_at(const Agent *agent, unsigned row);

/* `agent` may be NULL, which is refused. */
void properties_open(Properties *properties, Prompt *prompt, const Agent *agent);
/* Takes a key while the grid is open. The writer may free the agent. */
void properties_obey(Properties *properties, Prompt *prompt, const Agent *agent, int key,
                     FieldWriter write, void *context);

#endif
