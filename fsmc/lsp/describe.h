/* An entity in words, for hovers and completions. */
#ifndef FSMC_LSP_DESCRIBE_H
#define FSMC_LSP_DESCRIBE_H

#include "model/entity.h"

/* The protocol's SymbolKind and CompletionItemKind. */
int symbol_kind_of(EntityKind kind);
int completion_kind_of(EntityKind kind);

/* Its declaration on one line, with its type, range and value worked out. */
const char *entity_signature(Arena *arena, const Entity *entity);
/* A sentence on what the signature leaves unsaid, such as the range of a "u8"; or NULL. */
const char *entity_remark(Arena *arena, const Entity *entity);
/* Its /// text, or NULL. */
const char *entity_doc(const Entity *entity);

#endif
