/* Puts the two generated files together. */
#include "backend/emit.h"

#include "backend/c/record.h"
#include "backend/c/sections.h"
#include "backend/c/steps.h"
#include "backend/crowd/crowd.h"

static void write_user_function(CWriter *writer, const Function *function)
{
    open_function(writer, function_signature(writer, function));
    line(writer, "(void)self;");
    for (size_t i = 0; i < function->parameters.count; i++) {
        line(writer, "(void)%s;", function->parameters.items[i].name);
    }
    write_code(writer, function->code);
    close_function(writer);
}

static void write_source(CWriter *writer)
{
    const Machine *machine = writer->machine;
    write_banner(writer);
    /* These come first, so that none of their parameters hides the machine's name. */
    if (writer->options->crowd) {
        line(writer, "#include \"fsmrt_crowd.h\"");
    }
    line(writer, "#include \"fsmrt_math.h\"");
    line(writer, "#include \"fsmrt_%s.h\"", writer->options->reflect ? "reflection" : "tables");
    blank_line(writer);
    line(writer, "#include \"%s.h\"", writer->options->stem);
    blank_line(writer);
    for (size_t i = 0; i < machine->code.count; i++) {
        write_code(writer, machine->code.items[i]);
        blank_line(writer);
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        if (machine->functions.items[i]->code.text != NULL) {
            write_user_function(writer, machine->functions.items[i]);
        }
    }
    if (writer->options->record) {
        write_logged_functions(writer);
    }
    write_notes(writer);
    if (writer->design->walks) {
        write_hierarchy(writer);
    }
    write_runtime(writer);
    line(writer, "FSMRT_BEGIN_EXPRESSIONS");
    blank_line(writer);
    write_private_makers(writer);
    write_steps(writer);
    write_stopwatches(writer);
    write_inspection(writer);
    if (writer->options->checked) {
        write_soundness(writer);
    }
    if (writer->options->record) {
        write_recording(writer);
    }
    write_interface(writer);
    write_timer_readers(writer);
    if (writer->options->reflect) {
        write_reflection(writer);
    }
    if (writer->options->crowd) {
        write_crowd_source(writer);
    }
    line(writer, "FSMRT_END_EXPRESSIONS");
    blank_line(writer);
    write_generic(writer);
}

void emit_c(Arena *arena, const Tables *tables, const EmitOptions *options, Buffer *header,
            Buffer *source)
{
    CWriter blank = new_writer(arena, tables->machine);
    blank.tables = tables;
    blank.options = options;
    blank.design = design_steps(arena, tables, wants_speed(options) ? PREFER_SPEED : options->form,
                                options->reflect);
    if (options->record) {
        blank.log = log_layout(arena, tables);
    }

    CWriter writer = blank;
    writer.out = header;
    writer.file = arena_printf(arena, "%s.h", options->stem);
    begin_header(&writer);
    if (options->crowd) {
        write_crowd_header(&writer);
    }
    end_header(&writer);
    number_lines(&writer);

    writer = blank;
    writer.out = source;
    writer.file = arena_printf(arena, "%s.c", options->stem);
    write_source(&writer);
    number_lines(&writer);
}
