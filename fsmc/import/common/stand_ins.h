/* Stand-ins: actions and queries that the host defines in place of what cannot be carried over.
 * Each keeps the original text as its `///` comment, which reaches the generated header. */
#ifndef FSMC_IMPORT_COMMON_STAND_INS_H
#define FSMC_IMPORT_COMMON_STAND_INS_H

#include "import/common/builder.h"
#include "import/common/names.h"

typedef struct StandIns {
    TreeBuilder *builder;
    ItemList items; /* the declarations, for the importer to add to its machine */
    Map by_text;
    NameScope names;
} StandIns;

static inline StandIns stand_ins_new(TreeBuilder *builder)
{
    return (StandIns){.builder = builder, .names.kind = NAME_FUNCTION};
}

/* What to name a stand-in after: "beep" where `code` is only the call `beep()`, and otherwise the
 * two words, as in "Idle script". `code` and `owner` may be NULL. */
const char *stand_in_hint(Arena *arena, const char *code, const char *owner, const char *noun);

/* Declares a query of that type, or an action if `type` is NULL, and returns its name. */
const char *stand_in_declare(StandIns *stand_ins, const char *type, const char *hint,
                             const char *text, Span span);
/* The same, but a type and text that were seen before get the same function again. */
const char *stand_in_declare_once(StandIns *stand_ins, const char *type, const char *hint,
                                  const char *text, Span span);

#endif
