/* The bars above and below the picture. */
#include "view/bars.h"

#include <curses.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 3, KEY_DELETE = 127, KEY_KILL = 'U' - '@' };

void words_add(Words *words, const char *text, size_t length)
{
    for (size_t i = 0; i < words->count; i++) {
        if (strlen(words->items[i]) == length && strncmp(words->items[i], text, length) == 0) {
            return;
        }
    }
    words->items = grow(words->items, words->count, sizeof(char *));
    words->items[words->count++] = copy_text(text, length);
}

void words_free(Words *words)
{
    for (size_t i = 0; i < words->count; i++) {
        free(words->items[i]);
    }
    free(words->items);
    *words = (Words){0};
}

bool key_is_enter(int key)
{
    return key == '\n' || key == '\r' || key == KEY_ENTER;
}

void prompt_open(Prompt *prompt, const char *format, ...)
{
    *prompt = (Prompt){.is_open = true};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prompt->label, sizeof prompt->label, format, arguments);
    va_end(arguments);
}

static void complete(Prompt *prompt, const Words *words)
{
    size_t next = 0;
    for (size_t i = 0; i < words->count; i++) {
        next = strcmp(words->items[i], prompt->text) == 0 ? i + 1 : next;
    }
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[(next + i) % words->count];
        if (strncmp(word, prompt->text, prompt->typed) == 0) {
            snprintf(prompt->text, sizeof prompt->text, "%s", word);
            return;
        }
    }
}

/* A character of UTF-8 goes whole. */
static size_t without_last_character(const char *text, size_t length)
{
    while (length > 1 && ((unsigned char)text[length - 1] & 0xC0U) == 0x80) {
        length--;
    }
    return length - (length > 0);
}

bool prompt_obey(Prompt *prompt, int key, const Words *words)
{
    size_t length = strlen(prompt->text);
    if (key == KEY_BACKSPACE || key == KEY_DELETE || key == '\b') {
        length = without_last_character(prompt->text, length);
    } else if (key == KEY_KILL) {
        length = 0;
    } else if (key >= ' ' && key <= UCHAR_MAX && length + 1 < sizeof prompt->text) {
        prompt->text[length++] = (char)key;
    } else {
        prompt->is_open = key != KEY_ESCAPE;
        if (key == '\t') {
            complete(prompt, words);
        }
        return key_is_enter(key);
    }
    prompt->text[length] = '\0';
    prompt->typed = length;
    return false;
}

void prompt_say(Prompt *prompt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prompt->notice.text, sizeof prompt->notice.text, format, arguments);
    va_end(arguments);
    prompt->is_refusal = false;
}

bool prompt_check(Prompt *prompt, bool ok, const Problem *problem)
{
    if (!ok) {
        prompt->notice = *problem;
        prompt->is_refusal = true;
    }
    return ok;
}

Pane bar_at(Canvas *canvas, int row)
{
    const Pane pane = {canvas, 0, row, canvas->columns, 1};
    for (int column = 0; pane_cell(pane, column, 0); column++) {
        *pane_cell(pane, column, 0) = (Cell){L' ', WHITE, GROUND_BAR, false};
    }
    return pane;
}

/* Lays the keys out from the row `top` down, on `rows` rows, and returns how many they need. */
static int flow_keys(Canvas *canvas, int top, int rows, const char *const *pairs)
{
    const Pane pane = {canvas, 0, top, canvas->columns, rows};
    int row = 0;
    for (int column = 1; *pairs; pairs += 2) {
        if (column > 1 && column + (int)(strlen(pairs[0]) + strlen(pairs[1])) >= pane.columns) {
            column = 1;
            row++;
        }
        column = pane_print(pane, column, row, YELLOW, true, "%s", pairs[0]);
        column = pane_print(pane, column, row, WHITE, false, " %s  ", pairs[1]);
    }
    return row + 1;
}

/* In a tiny terminal, most of the room is left to the picture. */
static int clear_rows(Canvas *canvas, int below, int wanted)
{
    const int most = canvas->rows >= 4 * MOST_ROWS ? MOST_ROWS : 1;
    const int top = below - (wanted < most ? wanted : most);
    for (int row = top; row < below; row++) {
        bar_at(canvas, row);
    }
    return top;
}

int draw_keys(Canvas *canvas, int below, const char *const *pairs)
{
    const int top = clear_rows(canvas, below, flow_keys(canvas, 0, 0, pairs));
    flow_keys(canvas, top, below - top, pairs);
    return top;
}

/* A line that is too long loses its start, so that the end can be seen as it is typed. */
static void draw_line(Pane pane, const Prompt *prompt)
{
    const int excess = (int)(strlen(prompt->label) + strlen(prompt->text)) + 4 - pane.columns;
    int column =
        pane_print(pane, excess > 0 ? 1 - excess : 1, 0, CYAN, true, "%s: ", prompt->label);
    column = pane_print(pane, column, 0, WHITE, false, "%s", prompt->text);
    Cell *cursor = pane_cell(pane, column, 0);
    if (cursor) {
        cursor->ground = GROUND_CURSOR;
    }
}

/* Like flow_keys, for words. */
static int flow_notice(Canvas *canvas, int top, int rows, const Prompt *prompt)
{
    const Pane pane = {canvas, 0, top, canvas->columns, rows};
    int row = 0;
    int column = 1;
    for (const char *word = prompt->notice.text; *word; word += *word == ' ') {
        const int length = (int)strcspn(word, " ");
        if (column > 1 && column + length > pane.columns) {
            column = 1;
            row++;
        }
        column = pane_print(pane, column, row, prompt->is_refusal ? RED : GREEN, prompt->is_refusal,
                            "%.*s ", length, word);
        word += length;
    }
    return row + 1;
}

int draw_prompt(Canvas *canvas, int below, const Prompt *prompt)
{
    if (prompt->is_open) {
        draw_line(bar_at(canvas, --below), prompt);
    }
    if (prompt->notice.text[0] == '\0') {
        return below;
    }
    const int top = clear_rows(canvas, below, flow_notice(canvas, 0, 0, prompt));
    flow_notice(canvas, top, below - top, prompt);
    return top;
}
