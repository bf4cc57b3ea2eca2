/* NAME_machine, through which a host runs a machine without knowing its type. Calling a function
 * through a pointer of another type is undefined, so each gets a small adapter. Nothing else refers
 * to all this, so a linker can drop it. */
#include "backend/c/sections.h"

typedef enum Passing {
    PASS_NOTHING,
    PASS_SEED,
    PASS_EVENT,
    PASS_ID,
    PASS_TIME,
    PASS_STATE
} Passing;

typedef struct Adapter {
    const char *name;
    const char *result;
    const char *returning;
    const char *qualifier; /* of the instance */
    Passing passing;       /* beside the instance */
} Adapter;

/* In the order of struct fsmrt_machine. */
static const Adapter adapters[] = {
    {"init", "void", "", "", PASS_NOTHING},
    {"seed", "void", "", "", PASS_SEED},
    {"start", "fsmrt_result", "return ", "", PASS_NOTHING},
    {"stop", "fsmrt_result", "return ", "", PASS_NOTHING},
    {"dispatch", "fsmrt_result", "return ", "", PASS_EVENT},
    {"send", "fsmrt_result", "return ", "", PASS_ID},
    {"tick", "fsmrt_result", "return ", "", PASS_TIME},
    {"next_tick", "fsmrt_time", "return ", "const ", PASS_NOTHING},
    {"polling", "bool", "return ", "const ", PASS_NOTHING},
    {"in", "bool", "return ", "const ", PASS_STATE},
    {"current", "unsigned", "return (unsigned)", "const ", PASS_NOTHING},
    {"finished", "bool", "return ", "const ", PASS_NOTHING},
};

static const char *argument_of(CWriter *writer, Passing passing)
{
    switch (passing) {
    case PASS_NOTHING:
        return "";
    case PASS_EVENT:
        return format(writer, ", (const @_event *)$value");
    case PASS_STATE:
        return format(writer, ", (@_state)$value");
    case PASS_SEED:
    case PASS_ID:
    case PASS_TIME:
        return format(writer, ", $value");
    }
    UNREACHABLE();
}

static void write_adapter(CWriter *writer, const Adapter *adapter)
{
    static const char *const types[] = {[PASS_SEED] = "uint32_t ",
                                        [PASS_EVENT] = "const void *",
                                        [PASS_ID] = "unsigned ",
                                        [PASS_TIME] = "fsmrt_time ",
                                        [PASS_STATE] = "unsigned "};
    const char *type = types[adapter->passing];
    const char *head =
        format(writer, "static %s @_fsm_any_%s(%svoid *self%s)", adapter->result, adapter->name,
               adapter->qualifier, type != NULL ? format(writer, ", %s$value", type) : "");
    if (adapter->passing == PASS_ID) {
        open_function(writer, head);
        write_new_event(writer, local_name(writer, "value"));
        line(writer, "return @_dispatch((@ *)self, &fsmrt_event);");
        line(writer, "}");
    } else {
        line(writer, "%s { %s@_%s((%s@ *)self%s); }", head, adapter->returning, adapter->name,
             adapter->qualifier, argument_of(writer, adapter->passing));
    }
}

static bool is_present(const CWriter *writer, size_t adapter)
{
    return adapters[adapter].passing != PASS_SEED || writer->machine->uses_random;
}

void write_generic(CWriter *writer)
{
    line(writer,
         "/* For a host that does not know the type. A linker drops all this if unused. */");
    for (size_t i = 0; i < COUNT_OF(adapters); i++) {
        if (is_present(writer, i)) {
            write_adapter(writer, &adapters[i]);
        }
    }
    line(writer, "static const char *@_fsm_any_state_name(unsigned $value) { return "
                 "@_fsm_state_names[$value]; }");
    line(writer, "static const char *@_fsm_any_event_name(unsigned $value) { return "
                 "@_fsm_event_names[$value]; }");
    blank_line(writer);
    line(writer, "const fsmrt_machine @_machine = {");
    line(writer, "\"@\", sizeof(@), sizeof(@_event), ^_CLOCK_US, ^_STATES, ^_EVENTS,");
    for (size_t i = 0; i < COUNT_OF(adapters); i++) {
        line(writer, "%s,",
             is_present(writer, i) ? format(writer, "@_fsm_any_%s", adapters[i].name) : "NULL");
    }
    line(writer, "@_fsm_any_state_name,");
    line(writer, "@_fsm_any_event_name,");
    line(writer, "%s,", writer->options->reflect ? format(writer, "&@_fsm_reflection") : "NULL");
    line(writer, "};");
}
