/* StateSmith's dialect: diagrams that are the source of a program, and so have an exact meaning.
 * These passes keep that meaning where it differs from the language's. Those that take a
 * translation do nothing for any other dialect. */
#ifndef FSMC_IMPORT_STATESMITH_STATESMITH_H
#define FSMC_IMPORT_STATESMITH_STATESMITH_H

#include "import/diagram/translation.h"

/* The event of every behaviour that names none. */
#define STATESMITH_POLL "do"

typedef struct StateSmith {
    Map settings; /* DiagramTexts, by the last part of their names in lower case */
    Map handled;  /* has "INDEX EVENT" for each vertex with a behaviour for that event */
} StateSmith;

/* vertices.c */
/* Sets the diagram's dialect, if it is this one. */
bool statesmith_recognise(Diagram *diagram);
/* Reads the settings, and the names that begin with '$'. */
void statesmith_prepare(DiagramTranslation *translation, const ImportOptions *options);
/* Makes a choice of each entry or exit point whose arrows would act differently if spliced. */
void statesmith_keep_points(DiagramTranslation *translation);
/* An arrow to an outer state does not leave it, and a composite may rest in none of its states. */
void statesmith_make_local(DiagramTranslation *translation);

/* labels.c */
void statesmith_read_labels(DiagramTranslation *translation);

/* history.c: a history that would remember differently becomes a var and a choice. */
void statesmith_lower_histories(DiagramTranslation *translation);

/* handlers.c: the transitions for the edges of one state that have events, which are in order. */
void statesmith_add_handlers(DiagramTranslation *translation, Vertex *vertex, EdgeList edges,
                             Item *state);

/* Once all handlers are made: the smallest queue that they need. */
void statesmith_add_queue(DiagramTranslation *translation, Item *machine);

/* settings.c */
void statesmith_read_settings(DiagramTranslation *translation, const ImportOptions *options);
/* NULL if it is not set. */
const DiagramText *statesmith_setting(const DiagramTranslation *translation, const char *name);
/* Adds the C that the settings put at the top of each file, if anything needs it. */
void statesmith_add_c(DiagramTranslation *translation, Tree *tree);

/* variables.c */
void statesmith_declare_variables(DiagramTranslation *translation);
/* Declares the names that the diagram counts with and tests, but does not declare. */
void statesmith_infer_variables(DiagramTranslation *translation);

/* triggers.c: puts events in place of the names that the setting TriggerMap defines. */
void statesmith_map_triggers(DiagramTranslation *translation);

#endif
