/* Line editing, through libedit's own interface: unlike its readline one, that needs no globals. */
#include "cli/editor.h"

#include "base/buffer.h"
#include "config.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef HAVE_LIBEDIT

#include <ctype.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>

enum { HISTORY_LINES = 1000 };

struct Editor {
    Arena *arena;
    Completer complete;
    void *context;
    EditLine *line;
    History *history;
    const char *prompt;
};

static Editor *editor_of(EditLine *line)
{
    void *editor = NULL;
    (void)el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *give_prompt(EditLine *line)
{
    return editor_of(line)->prompt;
}

static Candidates matching(Arena *arena, Candidates all, const char *typed, size_t length)
{
    Candidates matches = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (strncmp(all.items[i], typed, length) == 0) {
            PUSH(arena, matches, all.items[i]);
        }
    }
    return matches;
}

static size_t shared_length(Candidates matches)
{
    size_t length = strlen(matches.items[0]);
    for (size_t i = 1; i < matches.count; i++) {
        while (strncmp(matches.items[0], matches.items[i], length) != 0) {
            length--;
        }
    }
    return length;
}

/* Adds what all the matches share, or else lists them. */
static unsigned char complete_word(EditLine *line, int key)
{
    (void)key;
    Editor *editor = editor_of(line);
    const LineInfo *info = el_line(line);
    const char *word = info->cursor;
    while (word > info->buffer && (isalnum((unsigned char)word[-1]) || strchr("_.", word[-1]))) {
        word--;
    }
    const size_t typed = (size_t)(info->cursor - word);
    const char *before =
        arena_copy_text(editor->arena, info->buffer, (size_t)(word - info->buffer));
    const Candidates matches =
        matching(editor->arena, editor->complete(editor->context, before), word, typed);
    if (matches.count == 0) {
        return CC_REFRESH_BEEP;
    }
    const size_t shared = shared_length(matches);
    if (shared > typed) {
        (void)el_insertstr(
            line, arena_copy_text(editor->arena, matches.items[0] + typed, shared - typed));
        return CC_REFRESH;
    }
    for (size_t i = 0; i < matches.count; i++) {
        const char *match = matches.items[i];
        printf("%s%.*s", i == 0 ? "\n" : "  ", (int)strcspn(match, " ("), match);
    }
    printf("\n");
    return CC_REDISPLAY;
}

/* Ctrl-C gives up the line, not the session. */
static unsigned char abandon_line(EditLine *line, int key)
{
    (void)key;
    const LineInfo *info = el_line(line);
    const int length = (int)(info->lastchar - info->buffer);
    (void)el_cursor(line, length);
    el_deletestr(line, el_cursor(line, 0));
    printf("^C\n");
    return CC_REDISPLAY;
}

bool editor_completes(void)
{
    return true;
}

Editor *editor_open(Arena *arena, Completer complete, void *context)
{
    (void)setlocale(LC_CTYPE, "");
    Editor *editor = NEW(arena, Editor);
    *editor = (Editor){arena,          complete, context, el_init("fsmc", stdin, stdout, stderr),
                       history_init(), ""};
    if (!editor->line || !editor->history) {
        editor_close(editor);
        return NULL;
    }
    HistEvent event;
    (void)history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    (void)history(editor->history, &event, H_SETUNIQUE, 1);
    EditLine *line = editor->line;
    (void)el_set(line, EL_CLIENTDATA, editor);
    (void)el_set(line, EL_EDITOR, "emacs");
    (void)el_set(line, EL_SIGNAL, 1);
    (void)el_set(line, EL_PROMPT, give_prompt);
    (void)el_set(line, EL_HIST, history, editor->history);
    (void)el_set(line, EL_ADDFN, "complete", "Complete a word", complete_word);
    (void)el_set(line, EL_ADDFN, "abandon", "Give up the line", abandon_line);
    (void)el_set(line, EL_BIND, "^I", "complete", NULL);
    (void)el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    (void)el_set(line, EL_SETTY, "-d", "-intr", NULL);
    (void)el_set(line, EL_BIND, "^C", "abandon", NULL);
    (void)el_source(line, NULL);
    return editor;
}

const char *editor_read(Editor *editor, const char *prompt)
{
    editor->prompt = prompt;
    int length = 0;
    const char *text = el_gets(editor->line, &length);
    if (text && text[strspn(text, " \t\n")] != '\0') {
        HistEvent event;
        (void)history(editor->history, &event, H_ENTER, text);
    }
    return text;
}

void editor_close(Editor *editor)
{
    if (editor->line) {
        el_end(editor->line);
    }
    if (editor->history) {
        history_end(editor->history);
    }
}

#else

struct Editor {
    Buffer line;
};

bool editor_completes(void)
{
    return false;
}

Editor *editor_open(Arena *arena, Completer complete, void *context)
{
    (void)complete;
    (void)context;
    return NEW(arena, Editor);
}

const char *editor_read(Editor *editor, const char *prompt)
{
    printf("%s", prompt);
    (void)fflush(stdout);
    buffer_truncate(&editor->line, 0);
    for (int next = 0; next != '\n' && (next = getchar()) != EOF;) {
        buffer_add_char(&editor->line, (char)next);
    }
    return editor->line.length > 0 ? buffer_text(&editor->line) : NULL;
}

void editor_close(Editor *editor)
{
    buffer_free(&editor->line);
}

#endif
