/* Runs Z3 on some commands. */
#include "platform/process.h"
#include "verify/smt/solver.h"

SexprList z3_ask(const Solver *solver, Buffer *commands, bool *is_missing)
{
    const char *const arguments[] = {
        "z3", "-in", "-smt2", arena_printf(solver->arena, "-memory:%zu", solver->memory >> 20U),
        NULL};
    const ProcessRequest request = {.arguments = arguments,
                                    .input = buffer_text(commands),
                                    .captures_errors = true,
                                    .keep_waiting = solver->keep_waiting,
                                    .listener = solver->listener};
    Buffer output = {0};
    const ProcessEnd end = process_run(&request, &output);
    buffer_free(commands);
    if (is_missing) {
        *is_missing = end.kind == PROCESS_NOT_STARTED;
    }
    const char *text = buffer_finish(&output, solver->arena);
    return end.kind == PROCESS_EXITED ? sexpr_read(solver->arena, text) : (SexprList){0};
}
