/* Reading the parts of a save, and finding what its names stand for. Private to fsmrt_load.c.
 *
 * Nothing here trusts the data. The first failure is kept, and after it every read gives zero. */
#ifndef FSMRT_READER_H
#define FSMRT_READER_H

#include "fsmrt_format.h"

typedef struct saved_name {
    const uint8_t *bytes;
    size_t length;
} saved_name;

typedef struct reader {
    const uint8_t *bytes;
    size_t next;
    size_t end;
    fsmrt_load_reason reason;
    saved_name culprit;
} reader;

static const saved_name no_name = {NULL, 0U};

static bool is_sound(const reader *in)
{
    return in->reason == FSMRT_LOAD_OK;
}

static void refuse(reader *in, fsmrt_load_reason reason, saved_name culprit)
{
    if (is_sound(in)) {
        in->reason = reason;
        in->culprit = culprit;
        in->next = in->end;
    }
}

static void require(reader *in, bool condition)
{
    if (!condition) {
        refuse(in, FSMRT_LOAD_DAMAGED, no_name);
    }
}

static uint32_t take_byte(reader *in)
{
    require(in, in->next < in->end);
    if (!is_sound(in)) {
        return 0U;
    }
    in->next++;
    return in->bytes[in->next - 1U];
}

static uint32_t take_word(reader *in)
{
    uint32_t word = 0U;
    for (unsigned i = 0U; i < FSMRT_SAVE_WORD; i++) {
        word |= take_byte(in) << (8U * i);
    }
    return word;
}

static uint32_t take_number(reader *in)
{
    uint32_t number = 0U;
    uint32_t byte = 0x80U;
    unsigned shift = 0U;
    while (byte > 0x7FU) {
        byte = take_byte(in);
        if ((shift == 28U) && (byte > 0x0FU)) {
            require(in, false);
            return 0U;
        }
        number |= (byte & 0x7FU) << shift;
        shift += 7U;
    }
    return number;
}

static saved_name take_name(reader *in)
{
    const uint32_t length = take_number(in);
    require(in, length <= (in->end - in->next));
    if (!is_sound(in)) {
        return no_name;
    }
    const saved_name name = {&in->bytes[in->next], (size_t)length};
    in->next += name.length;
    return name;
}

/* Whether the saved characters from `from` to the end spell `text`. */
static bool spells_from(saved_name name, size_t from, const char *text)
{
    size_t i = 0U;
    while (((from + i) < name.length) && (text[i] != '\0') &&
           (name.bytes[from + i] == (uint8_t)text[i])) {
        i++;
    }
    return ((from + i) == name.length) && (text[i] == '\0');
}

static bool spells(saved_name name, const char *text)
{
    return spells_from(name, 0U, text);
}

/* Takes `part` off the end of a dotted path, if it is there. */
static bool strip_part(saved_name *path, const char *part)
{
    const size_t length = fsmrt_name_length(part);
    if (length > path->length) {
        return false;
    }
    const size_t from = path->length - length;
    if (!spells_from(*path, from, part) ||
        ((from != 0U) && (path->bytes[from - 1U] != FSMRT_SAVE_DOT))) {
        return false;
    }
    path->length = (from == 0U) ? 0U : (from - 1U);
    return true;
}

/* How many of the state's ancestors the path leaves out, or FSMRT_NONE if it is another's path. */
static unsigned parents_gained(const fsmrt_reflected_state *states, unsigned state, saved_name path)
{
    saved_name rest = path;
    unsigned gained = 0U;
    if (!strip_part(&rest, states[state].name)) {
        return FSMRT_NONE;
    }
    for (unsigned outer = states[state].parent; outer != 0U; outer = states[outer].parent) {
        gained += strip_part(&rest, states[outer].name) ? 0U : 1U;
    }
    return (rest.length == 0U) ? gained : FSMRT_NONE;
}

/* The state with this path, or else the only one that has it but for new parents. The empty path is
 * the machine's. */
static unsigned state_named(const fsmrt_machine *machine, saved_name path)
{
    unsigned found = FSMRT_NONE;
    unsigned candidates = 0U;
    if (path.length == 0U) {
        return 0U;
    }
    for (unsigned state = 1U; state <= machine->states; state++) {
        const unsigned gained = parents_gained(machine->reflection->states, state, path);
        if (gained == 0U) {
            return state;
        }
        if (gained != FSMRT_NONE) {
            found = state;
            candidates++;
        }
    }
    return ((candidates == 1U) && (path.bytes[0] != FSMRT_SAVE_DOT)) ? found : FSMRT_NONE;
}

/* The state that declares the field or event at the end of a path, and that last part. */
typedef struct declared {
    unsigned owner;
    saved_name name;
} declared;

static declared declaration_at(const fsmrt_machine *machine, saved_name path)
{
    size_t start = path.length;
    while ((start != 0U) && (path.bytes[start - 1U] != FSMRT_SAVE_DOT)) {
        start--;
    }
    declared found = {0U, path};
    if (start != 0U) {
        const saved_name owner = {path.bytes, start - 1U};
        found.owner = state_named(machine, owner);
        found.name.bytes = &path.bytes[start];
        found.name.length -= start;
    }
    return found;
}

static bool is_declared_as(declared wanted, unsigned owner, const char *name)
{
    return (owner == wanted.owner) && spells(wanted.name, fsmrt_last_part(name));
}

static unsigned event_named(const fsmrt_machine *machine, saved_name path)
{
    const declared wanted = declaration_at(machine, path);
    for (unsigned event = 0U; event < machine->events; event++) {
        if (is_declared_as(wanted, machine->reflection->events[event].owner,
                           fsmrt_event_name(machine, event))) {
            return event;
        }
    }
    return FSMRT_NONE;
}

/* An event that is waiting cannot be dropped, as a value can. */
static unsigned waiting_event_named(reader *in, const fsmrt_machine *machine, saved_name path)
{
    const unsigned event = event_named(machine, path);
    if (event == FSMRT_NONE) {
        refuse(in, FSMRT_LOAD_UNKNOWN_EVENT, path);
    }
    return event;
}

static const fsmrt_field *field_named(const fsmrt_machine *machine, saved_name path)
{
    const fsmrt_reflection *reflection = machine->reflection;
    const declared wanted = declaration_at(machine, path);
    for (unsigned i = 0U; i < reflection->field_count; i++) {
        if (is_declared_as(wanted, reflection->owners[i], reflection->fields[i].name)) {
            return &reflection->fields[i];
        }
    }
    return NULL;
}

static const fsmrt_field *parameter_named(const fsmrt_machine *machine, unsigned event,
                                          saved_name name)
{
    for (unsigned i = 0U; i < machine->reflection->events[event].parameter_count; i++) {
        const fsmrt_field *parameter = fsmrt_parameter_at(machine, event, i);
        if (spells(name, parameter->name)) {
            return parameter;
        }
    }
    return NULL;
}

static int64_t member_named(reader *in, const fsmrt_field *field, saved_name name)
{
    for (int64_t member = 0; member <= field->high.integer; member++) {
        if (spells(name, field->members[member])) {
            return member;
        }
    }
    refuse(in, FSMRT_LOAD_UNKNOWN_MEMBER, name);
    return 0;
}

static bool tag_suits(uint32_t tag, fsmrt_type type)
{
    switch (type) {
    case FSMRT_TYPE_BOOL:
        return tag == FSMRT_VALUE_BOOL;
    case FSMRT_TYPE_SIGNED:
    case FSMRT_TYPE_UNSIGNED:
        return (tag == FSMRT_VALUE_NATURAL) || (tag == FSMRT_VALUE_NEGATIVE);
    case FSMRT_TYPE_FLOAT:
        return tag == FSMRT_VALUE_FLOAT;
    case FSMRT_TYPE_TIME:
        return tag == FSMRT_VALUE_TIME;
    case FSMRT_TYPE_ENUM:
        return tag == FSMRT_VALUE_MEMBER;
    case FSMRT_TYPE_OPAQUE:
    default:
        return false;
    }
}

/* Reads a value into a field of `whole`. That of a field which is gone, and so NULL, is skipped. */
static void take_value(reader *in, const fsmrt_field *field, saved_name name, void *whole)
{
    const uint32_t tag = take_byte(in);
    fsmrt_value value = {0, 0.0F};
    saved_name member = no_name;
    if (tag == FSMRT_VALUE_MEMBER) {
        member = take_name(in);
    } else if (tag == FSMRT_VALUE_FLOAT) {
        const uint32_t bits = take_word(in);
        fsmrt_copy(&value.real, &bits, sizeof bits);
    } else if (tag == FSMRT_VALUE_NEGATIVE) {
        value.integer = -(int64_t)take_number(in);
    } else {
        require(in, (tag == FSMRT_VALUE_NATURAL) || (tag == FSMRT_VALUE_BOOL) ||
                        (tag == FSMRT_VALUE_TIME));
        value.integer = (int64_t)take_number(in);
    }
    if (field == NULL) {
        return;
    }
    if (!tag_suits(tag, field->type)) {
        refuse(in, FSMRT_LOAD_OTHER_TYPE, name);
        return;
    }
    if (tag == FSMRT_VALUE_MEMBER) {
        value.integer = member_named(in, field, member);
    }
    fsmrt_set(field, whole, value);
}

#endif
