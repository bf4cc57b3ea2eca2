/* The words of a diagram, in UML's notation: "trigger [guard] / effect". Every caption is of
 * bounded length. Nothing here is escaped. */
#ifndef FSMC_DRAW_CAPTION_H
#define FSMC_DRAW_CAPTION_H

#include "draw/quote.h"

/* The steps of a highlighted run at which something happened; only the first few are kept. */
enum { STEPS_KEPT = 6 };
typedef struct StepNumbers {
    unsigned first[STEPS_KEPT];
    size_t count;
} StepNumbers;

typedef struct Caption {
    TextList phrases;             /* rows break between these where they can */
    const StepNumbers *steps;     /* or NULL */
    TextList notes;               /* for a tooltip, such as the values of the consts in it */
    const Transition *transition; /* that a line inside a box stands for; or NULL */
} Caption;

typedef VECTOR(Caption) CaptionList;

/* Makes the list if *list is NULL. */
void steps_add(Arena *arena, StepNumbers **list, unsigned number);
/* "step 3" or "steps 3, 8"; NULL for NULL. */
const char *steps_text(Arena *arena, const StepNumbers *steps);

static inline bool caption_is_empty(const Caption *caption)
{
    return caption->phrases.count == 0 && !caption->steps;
}

/* Copies the phrase. */
void caption_add(Arena *arena, Caption *caption, const char *phrase);
/* The trigger and guard of one branch. A `priority` of 0 is not shown. */
void caption_add_condition(Quoter *quoter, Caption *caption, const Reaction *reaction,
                           size_t branch, unsigned priority);
/* Only the statements that were written, and not those that a lowering added. */
void caption_add_effect(Quoter *quoter, Caption *caption, const State *state, const Block *effect);
void caption_add_connection(Quoter *quoter, Caption *caption, const State *use, Span connection);

/* For a tooltip: a claim that has a doc comment, and then that comment. */
const char *claim_note(Quoter *quoter, const Assertion *claim);

/* The heading, the doc comment if there is one, and the captions' notes, each on its own line. */
const char *tooltip_text(Arena *arena, const char *heading, const char *doc,
                         const Caption *captions, size_t count);

/* Rows of about `width` characters, without the steps. No word is split. */
TextList caption_rows(Arena *arena, const Caption *caption, size_t width);

#endif
