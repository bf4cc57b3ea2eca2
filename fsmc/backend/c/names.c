/* The C names of a machine's parts, and the check that they can all be used. */
#include "backend/c/writer.h"

#include "base/c_names.h"

#include <string.h>

/* C99 promises string literals of 4,095 characters, and a name becomes one. */
enum { NAME_LIMIT = 4095 };

const char *local_name(CWriter *writer, const char *name)
{
    return strcmp(name, writer->machine->name) == 0 ? format(writer, "%s_", name) : name;
}

const char *state_symbol(CWriter *writer, const State *state)
{
    return format(writer, "^_STATE_%s", c_name_upper(writer->arena, state->short_name));
}

const char *event_symbol(CWriter *writer, const Event *event)
{
    return format(writer, "^_EVENT_%s", c_name_upper(writer->arena, event->name));
}

const char *constant_symbol(CWriter *writer, const Constant *constant)
{
    return format(writer, "^_CONST_%s", c_name_upper(writer->arena, constant->name));
}

const char *make_symbol(CWriter *writer, const Event *event)
{
    return format(writer, "@_%smake_%s", event->is_private ? "fsm_" : "",
                  member_name(writer, event->name));
}

const char *timer_symbol(CWriter *writer, const Event *timer)
{
    return format(writer, "@_timer_%s", member_name(writer, timer->name));
}

bool has_wide_members(const Type *enumeration)
{
    return enumeration->has_values &&
           (enumeration->least < -INT16_MAX || enumeration->greatest > INT16_MAX);
}

const char *member_symbol(CWriter *writer, const Type *enumeration, size_t member)
{
    return format(writer, "^_%s_%s", c_name_upper(writer->arena, enumeration->name),
                  c_name_upper(writer->arena, enumeration->members.items[member].text));
}

const char *function_symbol(CWriter *writer, const Function *function)
{
    return format(writer, "@_%s_%s", function->result == NULL ? "action" : "query",
                  member_name(writer, function->name));
}

const char *member_name(CWriter *writer, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (dot == NULL) {
        return name;
    }
    const char *use = arena_copy_text(writer->arena, name, (size_t)(dot - name));
    return format(writer, "%s_%s", c_name_lower(writer->arena, use), dot + 1);
}

const char *c_type(CWriter *writer, const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return "bool";
    case TYPE_FLOAT:
        return "float";
    case TYPE_TIME:
        return "fsmrt_time";
    case TYPE_INTEGER:
        return format(writer, "%sint%u_t", type->is_signed ? "" : "u", type->bits);
    case TYPE_ENUM:
    case TYPE_OPAQUE:
        return format(writer, "@_%s", c_name_lower(writer->arena, type->name));
    case TYPE_ERROR:
        break;
    }
    UNREACHABLE();
}

const char *id_type(CWriter *writer)
{
    return format(writer, "uint%u_t", writer->tables->width);
}

/* What a symbol stands for. */
typedef struct SymbolOwner {
    const char *kind; /* NULL for one that every machine has */
    const char *name;
    Span span;
} SymbolOwner;

typedef struct NameChecker {
    CWriter writer;
    Diagnostics *diagnostics;
    Map symbols; /* at file level */
    Map macros;  /* and types: these break a field or a parameter of the same name */
} NameChecker;

static void report_taken(NameChecker *checker, SymbolOwner owner, const char *symbol,
                         const char *what)
{
    if (strcmp(owner.name, symbol) == 0) {
        report_error(checker->diagnostics, owner.span, "%s '%s' would break the C: it is %s",
                     owner.kind, owner.name, what);
    } else {
        report_error(checker->diagnostics, owner.span,
                     "%s '%s' would break the C: it becomes '%s', which is %s", owner.kind,
                     owner.name, symbol, what);
    }
    report_note(checker->diagnostics, (Span){0}, "give it another name");
}

static void report_clash(NameChecker *checker, SymbolOwner owner, const char *symbol,
                         const SymbolOwner *other)
{
    if (other->kind == NULL) {
        report_taken(checker, owner, symbol, "part of every machine's C interface");
        return;
    }
    report_error(checker->diagnostics, owner.span, "%s '%s' and %s '%s' would both be '%s' in C",
                 owner.kind, owner.name, other->kind, other->name, symbol);
    report_note(checker->diagnostics, other->span, "%s '%s' is declared here", other->kind,
                other->name);
}

static void record(NameChecker *checker, Map *scope, const char *symbol, SymbolOwner owner)
{
    SymbolOwner *kept = NEW(checker->writer.arena, SymbolOwner);
    *kept = owner;
    map_put(scope, checker->writer.arena, symbol, kept);
}

/* Returns false after reporting that the symbol is taken. */
static bool claim(NameChecker *checker, Map *scope, const char *symbol, SymbolOwner owner)
{
    const SymbolOwner *other = map_get(scope, symbol);
    const char *what = c_name_taken_for_symbol(symbol);
    if (strlen(owner.name) > NAME_LIMIT) {
        report_error(checker->diagnostics, owner.span,
                     "this name is too long for C: the limit is %d characters", NAME_LIMIT);
    } else if (other != NULL) {
        report_clash(checker, owner, symbol, other);
    } else if (what != NULL) {
        report_taken(checker, owner, symbol, what);
    } else {
        record(checker, scope, symbol, owner);
        return true;
    }
    return false;
}

static void claim_interface(NameChecker *checker)
{
    static const char *const suffixes[] = {
        "state",      "event",       "event_id",       "init",        "seed",      "start",
        "stop",       "dispatch",    "tick",           "next_tick",   "polling",   "in",
        "current",    "finished",    "state_name",     "event_name",  "machine",   "trace",
        "crowd",      "crowd_bytes", "crowd_init",     "crowd_start", "crowd_get", "crowd_set",
        "crowd_tick", "fsm",         "crowd_dispatch",
    };
    static const char *const constants[] = {"STATES", "EVENTS", "CLOCK_US", "FSM_H"};
    CWriter *writer = &checker->writer;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        record(checker, &checker->symbols, format(writer, "@_%s", suffixes[i]), (SymbolOwner){0});
    }
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        const char *symbol = format(writer, "^_%s", constants[i]);
        record(checker, &checker->symbols, symbol, (SymbolOwner){0});
        record(checker, &checker->macros, symbol, (SymbolOwner){0});
    }
    record(checker, &checker->macros, format(writer, "@_event"), (SymbolOwner){0});
}

static void claim_type(NameChecker *checker, const Type *type)
{
    CWriter *writer = &checker->writer;
    const SymbolOwner owner = {"type", type->name, type->span};
    const char *symbol = c_type(writer, type);
    const char *private_prefix = format(writer, "@_fsm_");
    if (strncmp(symbol, private_prefix, strlen(private_prefix)) == 0) {
        report_taken(checker, owner, symbol, "reserved for the generated code's private names");
        return;
    }
    if (!claim(checker, &checker->symbols, symbol, owner)) {
        return;
    }
    record(checker, &checker->macros, symbol, owner);
    for (size_t i = 0; i < type->members.count; i++) {
        const Name member = type->members.items[i];
        const SymbolOwner holder = {"enum member", member.text, member.span};
        const char *constant = member_symbol(writer, type, i);
        if (claim(checker, &checker->symbols, constant, holder) && has_wide_members(type)) {
            record(checker, &checker->macros, constant, holder);
        }
    }
}

static void claim_file_level(NameChecker *checker)
{
    CWriter *writer = &checker->writer;
    const Machine *machine = writer->machine;
    Map *symbols = &checker->symbols;
    for (size_t i = 1; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        claim(checker, symbols, state_symbol(writer, state),
              (SymbolOwner){"state", state->short_name, state->span});
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        const SymbolOwner owner = {event->is_timer ? "timer" : "event", event->name, event->span};
        const char *name = member_name(writer, event->name);
        if (!claim(checker, symbols, event_symbol(writer, event), owner)) {
            continue;
        }
        if (event->is_timer) {
            claim(checker, symbols, timer_symbol(writer, event), owner);
        } else if (!event->is_private &&
                   claim(checker, symbols, format(writer, "@_send_%s", name), owner)) {
            claim(checker, symbols, make_symbol(writer, event), owner);
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        claim(checker, symbols, function_symbol(writer, function),
              (SymbolOwner){function->result == NULL ? "action" : "query", function->name,
                            function->span});
    }
    for (size_t i = 0; i < machine->constants.count; i++) {
        const Constant *constant = machine->constants.items[i];
        const SymbolOwner owner = {"const", constant->name, constant->span};
        if (claim(checker, symbols, constant_symbol(writer, constant), owner)) {
            record(checker, &checker->macros, constant_symbol(writer, constant), owner);
        }
    }
    for (size_t i = 0; i < machine->types.count; i++) {
        claim_type(checker, machine->types.items[i]);
    }
}

/* `hidden` holds the file-level names that this field or parameter must not hide. */
static void claim_member(NameChecker *checker, Map *scope, const Map *hidden, const char *symbol,
                         SymbolOwner owner)
{
    const char *what = c_name_taken_for_field(symbol);
    const SymbolOwner *other = map_get(hidden, symbol);
    if (what != NULL) {
        report_taken(checker, owner, symbol, what);
    } else if (other != NULL) {
        report_clash(checker, owner, symbol, other);
    } else {
        claim(checker, scope, symbol, owner);
    }
}

static void claim_parameters(NameChecker *checker, SlotList parameters, bool has_body)
{
    CWriter *writer = &checker->writer;
    Map scope = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        const Slot *parameter = &parameters.items[i];
        const SymbolOwner owner = {"parameter", parameter->name, parameter->span};
        const char *symbol = local_name(writer, parameter->name);
        if (has_body && strcmp(symbol, parameter->name) != 0) {
            report_taken(checker, owner, parameter->name, "the machine's own type");
        } else {
            claim_member(checker, &scope, &checker->symbols, symbol, owner);
        }
    }
}

static void claim_members(NameChecker *checker)
{
    const Machine *machine = checker->writer.machine;
    Map fields = {0};
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        claim_member(
            checker, &fields, &checker->macros, member_name(&checker->writer, field->slot.name),
            (SymbolOwner){field->is_input ? "input" : "var", field->slot.name, field->slot.span});
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        claim_parameters(checker, machine->events.items[i]->parameters, false);
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        claim_parameters(checker, function->parameters, function->code.text != NULL);
    }
}

bool emit_check_names(Diagnostics *diagnostics, const Machine *machine)
{
    Arena arena = {0};
    NameChecker checker = {.writer = new_writer(&arena, machine), .diagnostics = diagnostics};
    const size_t errors_before = diagnostics->errors;
    const SymbolOwner itself = {"machine", machine->name, machine->span};
    const char *what = c_name_taken_for_machine(machine->name);
    if (what != NULL) {
        report_taken(&checker, itself, machine->name, what);
    } else if (claim(&checker, &checker.symbols, machine->name, itself)) {
        claim_interface(&checker);
        claim_file_level(&checker);
        claim_members(&checker);
    }
    arena_free(&arena);
    return diagnostics->errors == errors_before;
}

bool emit_stem_is_includable(const char *stem)
{
    for (const char *at = stem; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\' ||
            (at[0] == '?' && at[1] == '?')) {
            return false;
        }
    }
    return true;
}

const char *clash_with_type(CWriter *writer, const char *symbol)
{
    for (size_t i = 0; i < writer->machine->types.count; i++) {
        const Type *type = writer->machine->types.items[i];
        if (strcmp(c_type(writer, type), symbol) == 0) {
            return format(writer, "the type '%s' is already '%s' in C", type->name, symbol);
        }
    }
    return NULL;
}

const char *callee_symbol(CWriter *writer, const Function *function)
{
    return writer->options->record ? format(writer, "@_fsm_logged_%zu", function->index)
                                   : function_symbol(writer, function);
}
