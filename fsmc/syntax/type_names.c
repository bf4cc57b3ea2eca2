/* The table of other names for types. */
#include "syntax/type_names.h"

#include "base/arena.h"

#include <string.h>

/* Each row starts with our own name. */
static const char *const types[][10] = {
    {"bool", "_Bool", "boolean"},
    {"i8", "int8_t", "int8"},
    {"i16", "int16_t", "int16", "short"},
    {"i32", "int32_t", "int32", "int64_t", "i64", "int", "integer", "long", "signed"},
    {"u8", "uint8_t", "uint8", "char", "byte"},
    {"u16", "uint16_t", "uint16", "ushort"},
    {"u32", "uint32_t", "uint32", "uint64_t", "u64", "unsigned", "uint", "size_t", "usize"},
    {"f32", "f64", "float", "double"},
};

const char *nearest_type_name(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (const char *const *name = types[i]; *name; name++) {
            if (strcmp(word, *name) == 0) {
                return types[i][0];
            }
        }
    }
    return NULL;
}
