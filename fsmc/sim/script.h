/* A script: commands that drive a machine, one to a line, checked against it before any runs. */
#ifndef FSMC_SIM_SCRIPT_H
#define FSMC_SIM_SCRIPT_H

#include "fsmrt_machine.h"
#include "model/model.h"

typedef enum ScriptCommandKind {
    SCRIPT_START,
    SCRIPT_STOP,
    SCRIPT_SEND,          /* event(arguments) */
    SCRIPT_TICK,          /* value, repeat */
    SCRIPT_SET_FIELD,     /* field = value */
    SCRIPT_SET_ANSWER,    /* query() = value; it may be an action with a result */
    SCRIPT_SEED,          /* value */
    SCRIPT_CHOOSE,        /* value */
    SCRIPT_EXPECT,        /* value */
    SCRIPT_EXPECT_CALLS,  /* calls */
    SCRIPT_EXPECT_RESULT, /* result */
    SCRIPT_PRINT,         /* value */
    SCRIPT_SAVE,          /* path, or NULL for the checkpoint */
    SCRIPT_LOAD,          /* likewise, or bytes */
} ScriptCommandKind;

/* A moment inside a call. */
typedef struct Cue {
    uint32_t actions; /* that have begun */
    uint32_t asks;    /* of the function in question, since the last of those or the call began */
} Cue;

typedef struct ExpectedCall {
    const Function *action;
    ExprList arguments;
} ExpectedCall;

typedef struct ScriptCommand {
    ScriptCommandKind kind;
    Span span;        /* without its comment */
    const char *text; /* of the span */
    bool implied;     /* a start that the script left out; its span is that of the line after it */
    bool continues;   /* it is one command with the call before it, as each value of a `feed` is */
    bool is_cued;     /* it waits for `cue` in the next call, and stands for what C does there */
    Cue cue;
    fsmrt_result result;
    const char *path;
    const Buffer *bytes;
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

/* A start, send, tick or stop that is made at once. */
bool script_command_is_call(const ScriptCommand *command);

/* Reports every line's error, and returns NULL if there was any. The script may name no file. */
const Script *script_read(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                          const Source *source);

/* The same for a script that may include, save and load files. */
const Script *script_read_with_files(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                     const Source *source, const Loader *loader);

/* The words that begin a command, for index 0 on; NULL past the last. */
const char *script_keyword(size_t index);

#endif
