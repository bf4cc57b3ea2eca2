/* Decodes a save into records. Private to fsmrt_load.c.
 *
 * Nothing here trusts the data. After the first failure every read gives zero. */
#ifndef FSMRT_READER_H
#define FSMRT_READER_H

#include "fsmrt_draft.h"

typedef struct reader {
    const uint8_t *bytes;
    size_t next;
    size_t end;
    uint32_t version;
    fsmrt_draft *draft;
} reader;

static const fsmrt_text no_name = {NULL, 0U};

static bool is_sound(const reader *in)
{
    return fsmrt_is_sound(in->draft);
}

static void refuse(const reader *in, fsmrt_load_reason reason)
{
    fsmrt_refuse(in->draft, reason, no_name);
}

static void require(const reader *in, bool condition)
{
    if (!condition) {
        refuse(in, FSMRT_LOAD_DAMAGED);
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

static fsmrt_text take_name(reader *in)
{
    const uint32_t length = take_number(in);
    require(in, length <= (in->end - in->next));
    if (!is_sound(in)) {
        return no_name;
    }
    const fsmrt_text name = {&in->bytes[in->next], (size_t)length};
    in->next += name.length;
    return name;
}

static void take_value(reader *in, fsmrt_saved_value *value)
{
    const uint32_t tag = take_byte(in);
    value->tag = tag;
    if (tag == FSMRT_VALUE_MEMBER) {
        value->bytes = take_name(in);
    } else if (tag == FSMRT_VALUE_FLOAT) {
        const uint32_t bits = take_word(in);
        fsmrt_copy(&value->number.real, &bits, sizeof bits);
    } else if (tag == FSMRT_VALUE_NEGATIVE) {
        value->number.integer = -(int64_t)take_number(in);
    } else {
        require(in, (tag == FSMRT_VALUE_NATURAL) || (tag == FSMRT_VALUE_BOOL) ||
                        (tag == FSMRT_VALUE_TIME));
        value->number.integer = (int64_t)take_number(in);
    }
}

static void take_timer(reader *in, fsmrt_save_record *record)
{
    record->timer_kind = (unsigned)take_byte(in);
    record->place = (unsigned)take_number(in);
    record->fingerprint = take_word(in);
    record->running = take_byte(in) != 0U;
    record->number = take_number(in);
    /* Only a `for` rests at zero. An `every` stops only in a used machine that has finished, which
     * version 1 cannot hold. */
    const bool may_rest = record->timer_kind == (unsigned)FSMRT_TIMER_FOR;
    const bool may_stop = (record->timer_kind != (unsigned)FSMRT_TIMER_EVERY) || (in->version > 1U);
    require(in, record->running ? ((record->number != 0U) || may_rest)
                                : ((record->number == 0U) && may_stop));
}

static void take_arguments(reader *in)
{
    fsmrt_save_record record;
    do {
        record = fsmrt_blank_record(FSMRT_RECORD_ARGUMENT);
        record.name = take_name(in);
        if (record.name.length != 0U) {
            take_value(in, &record.value);
        }
        fsmrt_take_record(in->draft, &record);
    } while (record.name.length != 0U);
}

/* All that follows a record's letter. */
static void take_body(reader *in, fsmrt_save_record *record)
{
    const uint32_t kind = record->kind;
    const bool is_delay = (kind == FSMRT_RECORD_DELAYED) || (kind == FSMRT_RECORD_COUNTDOWN);
    if (kind == FSMRT_RECORD_GENERATOR) {
        record->number = take_word(in);
        return;
    }
    record->state.text = take_name(in);
    if (is_delay || (kind == FSMRT_RECORD_FIELD) || (kind == FSMRT_RECORD_DEFERRED)) {
        record->name = fsmrt_pop_name(&record->state);
    }
    if (kind == FSMRT_RECORD_HISTORY) {
        record->remembered.text = take_name(in);
    } else if (kind == FSMRT_RECORD_FIELD) {
        take_value(in, &record->value);
    } else if (kind == FSMRT_RECORD_TIMER) {
        take_timer(in, record);
    } else if (fsmrt_holds_time(kind)) {
        record->number = take_number(in);
        require(in, !is_delay || (record->number != 0U));
    } else {
        /* The path is all. */
    }
}

static bool next_is(reader *in, uint32_t kind)
{
    const bool is_new = (kind == FSMRT_RECORD_COUNTDOWN) || (kind == FSMRT_RECORD_ELAPSED);
    return (!is_new || (in->version > 1U)) && (in->next < in->end) &&
           (in->bytes[in->next] == kind) && (take_byte(in) == kind);
}

static void take_records(reader *in)
{
    static const uint8_t order[] = {
        FSMRT_RECORD_STATE,   FSMRT_RECORD_HISTORY,  FSMRT_RECORD_FIELD,
        FSMRT_RECORD_TIMER,   FSMRT_RECORD_DELAYED,  FSMRT_RECORD_COUNTDOWN,
        FSMRT_RECORD_ELAPSED, FSMRT_RECORD_DEFERRED, FSMRT_RECORD_GENERATOR};
    for (size_t i = 0U; i < sizeof order; i++) {
        while (next_is(in, order[i])) {
            fsmrt_save_record record = fsmrt_blank_record(order[i]);
            take_body(in, &record);
            fsmrt_take_record(in->draft, &record);
            if (record.kind == FSMRT_RECORD_DEFERRED) {
                take_arguments(in);
            }
        }
    }
    require(in, in->next == in->end);
}

/* Checks the frame, which is the same in every version, and narrows the reader to what it holds. */
static void take_frame(reader *in)
{
    for (unsigned i = 0U; (i < FSMRT_SAVE_WORD) && (in->next < in->end); i++) {
        if (take_byte(in) != ((FSMRT_SAVE_MAGIC >> (8U * i)) & 0xFFU)) {
            refuse(in, FSMRT_LOAD_NOT_A_SAVE);
        }
    }
    if (in->end < ((size_t)2U * FSMRT_SAVE_WORD)) {
        refuse(in, FSMRT_LOAD_CUT_SHORT);
    }
    const uint32_t size = take_word(in);
    require(in, size >= (3U * FSMRT_SAVE_WORD));
    if (size > in->end) {
        refuse(in, FSMRT_LOAD_CUT_SHORT);
    }
    if (is_sound(in)) {
        reader trailer = *in;
        in->end = (size_t)size - FSMRT_SAVE_WORD;
        trailer.next = in->end;
        require(in, take_word(&trailer) == fsmrt_checksum(in->bytes, in->end));
    }
}

static void take_heading(reader *in)
{
    in->version = take_number(in);
    require(in, in->version != 0U);
    if (in->version > FSMRT_SAVE_VERSION) {
        refuse(in, FSMRT_LOAD_NEWER_FORMAT);
    }
    const fsmrt_text name = take_name(in);
    if (!fsmrt_spells(name, in->draft->machine->name)) {
        fsmrt_refuse(in->draft, FSMRT_LOAD_OTHER_MACHINE, name);
    }
    const uint64_t low = take_number(in);
    const uint64_t high = take_number(in);
    if (((high << 32U) | low) != in->draft->machine->clock_us) {
        refuse(in, FSMRT_LOAD_OTHER_CLOCK);
    }
}

#endif
