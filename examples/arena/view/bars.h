/* The bars above and below the picture: the keys that apply, a notice, and a line to type on. */
#ifndef ARENA_VIEW_BARS_H
#define ARENA_VIEW_BARS_H

#include "view/canvas.h"

enum { KEY_ESCAPE = 27 };

typedef struct Prompt {
    bool is_open;
    char label[200];
    char text[200];
    size_t typed; /* how much of the text was typed, and not completed */
    /* Shown until the next key, whether or not the prompt is open. */
    Problem notice;
    bool is_refusal;
} Prompt;

/* Words to complete from. It owns them. */
typedef struct Words {
    char **items;
    size_t count;
} Words;

void words_add(Words *words, const char *text, size_t length);
void words_free(Words *words);

bool key_is_enter(int key);

void prompt_open(Prompt *prompt, const char *format, ...) FORMAT(2, 3);
/* Edits the line: Tab goes through the words that begin as typed, and Escape closes it. Returns
 * true for Enter, and stays open, so that a refused answer can be mended. */
bool prompt_obey(Prompt *prompt, int key, const Words *words);
void prompt_say(Prompt *prompt, const char *format, ...) FORMAT(2, 3);
/* Shows the problem as a refusal, unless `ok`. Returns `ok`. */
bool prompt_check(Prompt *prompt, bool ok, const Problem *problem);

/* Clears a row to the bars' colour. */
Pane bar_at(Canvas *canvas, int row);
/* These draw upward from the row above `below`, and return the top row that they took. `pairs` are
 * each a key and what it does, and end with NULL. */
int draw_keys(Canvas *canvas, int below, const char *const *pairs);
int draw_prompt(Canvas *canvas, int below, const Prompt *prompt);

#endif
