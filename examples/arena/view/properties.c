/* The property grid's keys. panel.c draws it. */
#include "view/properties.h"

#include "world/values.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

const fsmrt_field *property_at(const Agent *agent, unsigned row)
{
    const fsmrt_field *field;
    for (unsigned i = 0; (field = fsmrt_field_at(agent->kind->machine, i)); i++) {
        if (field->type != FSMRT_TYPE_OPAQUE && row-- == 0) {
            break;
        }
    }
    return field;
}

static bool is_word(const fsmrt_field *field)
{
    return field->type == FSMRT_TYPE_BOOL || field->type == FSMRT_TYPE_ENUM;
}

/* A narrow terminal has no panel, so the notice names the field too. */
static void describe(Prompt *prompt, const fsmrt_field *field)
{
    prompt_say(prompt, "%s %s", field->is_input ? "input" : "var", field->name);
    if (field->is_bounded && !is_word(field)) {
        prompt_say(prompt, "%s %s, from %s to %s", field->is_input ? "input" : "var", field->name,
                   value_format(field, field->low).text, value_format(field, field->high).text);
    }
}

void properties_open(Properties *properties, Prompt *prompt, const Agent *agent)
{
    Problem problem;
    fail(&problem, agent ? "this agent has no fields" : "no agent is selected");
    const fsmrt_field *first = agent ? property_at(agent, 0) : NULL;
    *properties = (Properties){.is_open = prompt_check(prompt, first != NULL, &problem)};
    if (first) {
        describe(prompt, first);
    }
}

static Words words_for(const fsmrt_field *field)
{
    Words words = {0};
    for (int64_t i = 0; is_word(field) && i <= field->high.integer; i++) {
        const ValueText word = value_format(field, (fsmrt_value){i, 0});
        words_add(&words, word.text, strlen(word.text));
    }
    return words;
}

static void answer(Prompt *prompt, const fsmrt_field *field, FieldWriter write, void *context)
{
    const char *start = prompt->text + strspn(prompt->text, " ");
    size_t length = strlen(start);
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    char *text = copy_text(start, length);
    fsmrt_value value;
    Problem problem;
    const bool ok = length == 0 || (value_parse(field, text, &value, &problem) &&
                                    write(context, field, value, text, &problem));
    prompt->is_open = !prompt_check(prompt, ok, &problem);
    free(text);
}

void properties_obey(Properties *properties, Prompt *prompt, const Agent *agent, int key,
                     FieldWriter write, void *context)
{
    const fsmrt_field *field = agent ? property_at(agent, properties->row) : NULL;
    Problem problem;
    if (agent && prompt->is_open) { /* a reload may have put another field on that row */
        field = fsmrt_find_field(agent->kind->machine, prompt->label);
    }
    if (!field) {
        properties->is_open = prompt->is_open = false;
    } else if (prompt->is_open) {
        Words words = words_for(field);
        if (prompt_obey(prompt, key, &words)) {
            answer(prompt, field, write, context);
        }
        words_free(&words);
    } else if (key_is_enter(key)) {
        prompt_open(prompt, "%s", field->name);
        describe(prompt, field);
    } else if (key == 'x' || key == KEY_DC) {
        prompt_check(prompt, write(context, field, (fsmrt_value){0}, NULL, &problem), &problem);
    } else if (key == KEY_ESCAPE || key == 'q') {
        properties->is_open = false;
    } else {
        properties->row -= key == KEY_UP && properties->row > 0;
        properties->row += key == KEY_DOWN && property_at(agent, properties->row + 1);
        describe(prompt, property_at(agent, properties->row));
    }
}
