/* Gives a log's records their meaning for one machine. Nothing in a log is trusted: each function
 * refuses what the machine could not have written, and says why in `fault`. */
#ifndef FSMC_REPLAY_DECODE_H
#define FSMC_REPLAY_DECODE_H

#include "replay/log.h"
#include "sim/player.h"
#include "tables/log_layout.h"

typedef VECTOR(LogRecord) LogRecordList;
typedef VECTOR(ScriptCommand) ScriptCommandList;

typedef struct LogDecoder {
    Arena *arena; /* for what is decoded */
    const Machine *machine;
    const LogLayout *layout;
    bool omits_text;   /* of the commands that set fields, where that would take most of the time */
    const char *fault; /* NULL while all is well */
} LogDecoder;

/* What a query, or an action with a result, gives from some moment on. */
typedef struct LoggedAnswer {
    const Function *function;
    uint32_t key; /* a hash of the arguments that it was asked with */
    Value value;
    uint32_t actions; /* that the call had begun by then */
    uint32_t asks;    /* of this function since the last of those */
} LoggedAnswer;

/* One call of the host, and what led up to it. */
typedef struct LoggedCall {
    ScriptCommandList settings; /* what the host changed before it */
    ScriptCommandList cues;     /* what its actions wrote and sent */
    VECTOR(LoggedAnswer) answers;
    bool has_command; /* not if it sent an event that the host may not send */
    ScriptCommand command;

    bool has_end;
    fsmrt_result result;
    StateList new_leaves;
    unsigned state_check;
} LoggedCall;

/* The records are one instance's, from after an END. `last_tick` is read and updated. */
LoggedCall decode_call(LogDecoder *decoder, LogRecordList records, fsmrt_time *last_tick);

/* Puts the snapshot into the player, which is left in no useful state after a fault. `answers` has
 * a place for each function. */
void decode_snapshot(LogDecoder *decoder, LogRecord record, Player *player, LoggedAnswer *answers);

/* The command that makes the function give this answer. */
ScriptCommand answer_command(Arena *arena, const Machine *machine, const Function *function,
                             Value value, const Cue *cue);
/* The command that stores exactly this value. */
ScriptCommand field_command(Arena *arena, const Machine *machine, const Field *field, Value value,
                            const Cue *cue);

/* A value's bits, as a log has them. */
uint32_t logged_bits(const Type *type, Value value);

#endif
