/* A map that is being edited. The document is the map's text, and a change is taken only if a world
 * can be made from the result. So whatever is saved loads again, as the scene that was shown. */
#ifndef ARENA_EDITOR_EDITOR_H
#define ARENA_EDITOR_EDITOR_H

#include "editor/changes.h"
#include "host/game.h"

typedef struct Revision {
    char *text;
    Placement selected;
} Revision;

typedef struct Editor {
    Game *game;
    Revision now;
    Revision *past; /* the oldest first */
    size_t past_count;
    char *path;     /* where to save, unless told otherwise */
    char *stored;   /* the text as it was last read or saved */
    World *preview; /* the map's own agents as they start; NULL while the game is played */
} Editor;

/* `path` is the user's own file that the game's map came from, or NULL. */
Editor editor_make(Game *game, const char *path);
void editor_free(Editor *editor);

/* Makes the preview. The game is left as it is. */
bool editor_enter(Editor *editor, Problem *problem);
/* Whether the game is being played on another map than this. */
bool editor_is_ahead(const Editor *editor);
/* Drops the preview. If the editor is ahead, the game's world is made anew, at the same address. */
bool editor_leave(Editor *editor, Problem *problem);

/* These need the preview, and replace it. A failure changes nothing. */
bool editor_change(Editor *editor, Change change, Problem *problem);
bool editor_undo(Editor *editor, Problem *problem);
/* The selected agent in the preview, or NULL. */
Agent *editor_agent(const Editor *editor);

bool editor_is_saved(const Editor *editor);
/* Whether saving there would replace something that the editor has neither read nor written. */
bool editor_would_overwrite(const Editor *editor, const char *path);
bool editor_save(Editor *editor, const char *path, Problem *problem);

#endif
