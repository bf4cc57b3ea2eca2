/* A script: commands that drive a machine, one to a line, checked against it before any runs. */
#ifndef FSMC_SIM_SCRIPT_H
#define FSMC_SIM_SCRIPT_H

#include "base/diagnostics.h"
#include "model/machine.h"

typedef enum ScriptCommandKind {
    SCRIPT_START,
    SCRIPT_STOP,
    SCRIPT_SEND,         /* event(arguments) */
    SCRIPT_TICK,         /* value, repeat */
    SCRIPT_SET_FIELD,    /* field = value */
    SCRIPT_SET_ANSWER,   /* query() = value; it may be an action with a result */
    SCRIPT_SEED,         /* value */
    SCRIPT_CHOOSE,       /* value */
    SCRIPT_EXPECT,       /* value */
    SCRIPT_EXPECT_CALLS, /* calls */
} ScriptCommandKind;

typedef struct ExpectedCall {
    const Function *action;
    ExprList arguments;
} ExpectedCall;

typedef struct ScriptCommand {
    ScriptCommandKind kind;
    Span span;        /* without its comment */
    const char *text; /* of the span */
    bool implied;     /* a start that the script left out; its span is that of the line after it */
    const Event *event;
    const Field *field;
    const Function *query;
    const Expr *value;
    ExprList arguments;
    uint32_t repeat;
    VECTOR(ExpectedCall) calls;
} ScriptCommand;

typedef struct Script {
    const Source *source;
    VECTOR(ScriptCommand) commands;
} Script;

/* Whether a script can set what the function gives: a query's answer, or an action's result. */
bool has_answer(const Function *function);
Slot answer_slot(const Function *function);

/* Reports every line's error, and returns NULL if there was any. */
const Script *script_read(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                          const Source *source);

/* The words that begin a command, for index 0 on; NULL past the last. */
const char *script_keyword(size_t index);

#endif
