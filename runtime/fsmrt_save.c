/* Writes a save. Equal instances give equal bytes: nothing of the layout in memory gets in. */
#include "fsmrt_contents.h"

static void put_word(fsmrt_output *out, uint32_t word)
{
    for (unsigned i = 0U; i < FSMRT_SAVE_WORD; i++) {
        fsmrt_put_byte(out, word >> (8U * i));
    }
}

static void put_number(fsmrt_output *out, uint32_t number)
{
    uint32_t rest = number;
    while (rest > 0x7FU) {
        fsmrt_put_byte(out, rest | 0x80U);
        rest >>= 7U;
    }
    fsmrt_put_byte(out, rest);
}

static void put_name(fsmrt_output *out, fsmrt_text name)
{
    put_number(out, (uint32_t)name.length);
    fsmrt_put_text(out, name);
}

static void put_path(fsmrt_output *out, const fsmrt_path *path, fsmrt_text name)
{
    const bool has_double = fsmrt_has_double(path);
    fsmrt_output counter = {NULL, 0U, has_double ? 1U : 0U};
    fsmrt_put_path(&counter, path, name);
    put_number(out, (uint32_t)counter.size);
    if (has_double) {
        fsmrt_put_byte(out, FSMRT_SAVE_DOT);
    }
    fsmrt_put_path(out, path, name);
}

static void put_value(fsmrt_output *out, const fsmrt_saved_value *value)
{
    const int64_t integer = value->number.integer;
    fsmrt_put_byte(out, value->tag);
    if (value->tag == FSMRT_VALUE_FLOAT) {
        uint32_t bits = 0U;
        fsmrt_copy(&bits, &value->number.real, sizeof bits);
        put_word(out, bits);
    } else if (value->tag == FSMRT_VALUE_MEMBER) {
        put_name(out, value->bytes);
    } else {
        put_number(out, (uint32_t)((integer < 0) ? -integer : integer));
    }
}

static void put_record(void *output, const fsmrt_save_record *record)
{
    fsmrt_output *out = (fsmrt_output *)output;
    const uint32_t kind = record->kind;
    if (record->value.tag == FSMRT_VALUE_OPAQUE) {
        return;
    }
    if (kind != FSMRT_RECORD_ARGUMENT) {
        fsmrt_put_byte(out, kind);
    }
    if (kind == FSMRT_RECORD_GENERATOR) {
        put_word(out, record->number);
        return;
    }
    put_path(out, &record->state, record->name);
    if (kind == FSMRT_RECORD_HISTORY) {
        put_path(out, &record->remembered, record->name);
    }
    if (record->value.tag != 0U) {
        put_value(out, &record->value);
    }
    if (kind == FSMRT_RECORD_TIMER) {
        fsmrt_put_byte(out, record->timer_kind);
        put_number(out, record->place);
        put_word(out, record->fingerprint);
        fsmrt_put_byte(out, record->running ? 1U : 0U);
    }
    if (fsmrt_holds_time(kind)) {
        put_number(out, record->number);
    }
}

size_t fsmrt_save(const fsmrt_machine *machine, const void *instance, void *buffer, size_t capacity)
{
    if (!fsmrt_can_save(machine, instance) ||
        ((machine->reflection->is_sound != NULL) && !machine->reflection->is_sound(instance))) {
        return 0U;
    }
    fsmrt_output out = {(uint8_t *)buffer, capacity, 0U};
    put_word(&out, FSMRT_SAVE_MAGIC);
    fsmrt_output size_word = out;
    put_word(&out, 0U);
    put_number(&out, machine->reflection->save_version);
    put_name(&out, fsmrt_text_of(machine->name));
    put_number(&out, (uint32_t)machine->clock_us);
    put_number(&out, (uint32_t)(machine->clock_us >> 32U));
    const fsmrt_listing list = {machine, instance, put_record, &out};
    fsmrt_list_contents(&list);

    const size_t size = out.size + FSMRT_SAVE_WORD;
    if (size <= capacity) {
        put_word(&size_word, (uint32_t)size);
        put_word(&out, fsmrt_checksum(out.bytes, out.size));
    }
    return size;
}
