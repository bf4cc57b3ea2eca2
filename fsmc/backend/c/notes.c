/* The `///` comments of transitions and claims, so that a search of the C finds a requirement. They
 * stand in one list, since transitions share their code and a claim has none. */
#include "analysis/source_text.h"
#include "backend/c/sections.h"

static void write_note(CWriter *writer, const char *doc, Buffer *subject)
{
    write_doc(writer, doc);
    line(writer, "/* %s */", comment_text(writer, buffer_text(subject)));
    blank_line(writer);
    buffer_truncate(subject, 0);
}

static void write_claim_note(CWriter *writer, const Assertion *claim, Buffer *subject)
{
    if (claim->doc != NULL) {
        text_assertion(subject, writer->arena, writer->machine, claim);
        write_note(writer, claim->doc, subject);
    }
}

void write_notes(CWriter *writer)
{
    const Machine *machine = writer->machine;
    Buffer subject = {0};
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (transition->doc != NULL) {
            text_transition(&subject, writer->arena, machine, transition);
            write_note(writer, transition->doc, &subject);
        }
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        write_claim_note(writer, machine->assertions.items[i], &subject);
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        write_claim_note(writer, machine->assumptions.items[i], &subject);
    }
    buffer_free(&subject);
}
