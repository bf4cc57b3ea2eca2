/* The one home of the rules for labels: "trigger [guard] / action", and the many looser things that
 * people write on an arrow or in a state. The parts stay text; later passes name and translate
 * them.
 */
#ifndef FSMC_IMPORT_DIAGRAM_LABEL_H
#define FSMC_IMPORT_DIAGRAM_LABEL_H

#include "import/common/phrase.h"

#include <stdint.h>

typedef enum LabelKind {
    LABEL_NONE, /* no trigger */
    LABEL_EVENTS,
    LABEL_ANY_EVENT,
    LABEL_AFTER,
    LABEL_EVERY,
    LABEL_WHEN, /* the guard is the condition */
    LABEL_DONE,
    LABEL_DEFER,
    LABEL_ENTRY,
    LABEL_DURING,
    LABEL_EXIT,
} LabelKind;

/* Each text is NULL where the label has no such part. */
typedef struct Label {
    LabelKind kind;
    bool is_else;
    bool reenters;
    double order; /* the number before it; without one it follows all that have one */
    PhraseList events;
    const char *time; /* of `after`, `every` or `for`; or the final state that `done` names */
    const char *guard;
    const char *action;
    const char *via_entry; /* the entry point of the target that it goes through */
    const char *via_exit;  /* the exit point of the source that it starts from */
} Label;

Label label_new(void);

/* `is_own` admits the further forms that `fsmc draw` writes, such as "after patience". */
Label label_read_arrow(Arena *arena, const char *text, bool is_own);
/* For an arrow that leaves a choice, where all that precedes the action is a guard. */
Label label_read_branch(Arena *arena, const char *text);
/* For a line in a state. Returns false if it only describes the state. */
bool label_read_behaviour(Arena *arena, const char *text, bool is_own, Label *label);
/* Cuts a state's text into one part for each behaviour, or for each line that is none. */
PhraseList label_split_behaviours(Arena *arena, const char *text);

/* Either of the two may be NULL. */
const char *label_join_guards(Arena *arena, const char *first, const char *second);
const char *label_join_actions(Arena *arena, const char *first, const char *second);

/* Takes a number such as "1." or "2:" from the start of the text, and returns the rest. */
const char *label_read_order(const char *text, double *order);
/* The microseconds in a text such as "5s" or "1.5 minutes", or 0 if it is no duration. */
int64_t label_duration(const char *text);

#endif
