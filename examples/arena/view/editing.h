/* The editor's keys and screen. editor/ does the editing. */
#ifndef ARENA_VIEW_EDITING_H
#define ARENA_VIEW_EDITING_H

#include "editor/editor.h"
#include "view/picture.h"

typedef enum Question { ASK_MACHINE, ASK_PATH, ASK_TO_OVERWRITE } Question;

typedef struct Editing {
    Editor editor;
    Spot cursor; /* it may stand one beyond the last column or row, to enlarge the map */
    Spot lifted; /* what is being moved, if `is_moving` */
    bool is_moving;
    Question question; /* of the open prompt */
    Properties properties;
    Camera camera;
} Editing;

/* Starts with the cursor at a place. */
bool editing_begin(Editing *editing, Vec place, Problem *problem);
/* Returns false for a key that is not the editor's. */
bool editing_obey(Editing *editing, Prompt *prompt, int key);
/* The keys that apply, for draw_keys. */
const char *const *editing_keys(const Editing *editing);
void editing_draw(Editing *editing, Pane top, Pane picture, Pane panel, bool overlay);

#endif
