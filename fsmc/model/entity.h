/* What an editor needs to know of names: what each declaration is, which declaration each use
 * refers to, and which names would fit at the caret. None of it is made unless it is asked for. */
#ifndef FSMC_MODEL_ENTITY_H
#define FSMC_MODEL_ENTITY_H

#include "model/machine.h"

/* A name as it is used, and as it is declared. An import's string refers to the file's start. */
typedef struct Reference {
    Span use;
    Span declaration;
} Reference;

typedef VECTOR(Reference) ReferenceList;

typedef enum EntityKind {
    ENTITY_MACHINE,
    ENTITY_SUBMACHINE,
    ENTITY_STATE,
    ENTITY_CONST,
    ENTITY_DEF,
    ENTITY_VAR,
    ENTITY_INPUT,
    ENTITY_TIMER,
    ENTITY_EVENT, /* also a submachine's event parameter, which has no item */
    ENTITY_ACTION,
    ENTITY_QUERY,
    ENTITY_TYPE,
    ENTITY_ENUM,
    ENTITY_MEMBER,
    ENTITY_PARAMETER,
    ENTITY_LOCAL, /* named by a `let`, a pattern or a `connect` */
    ENTITY_KINDS,
} EntityKind;

/* Something that has a name. What a submachine declares is one entity in each use. A member that
 * does not apply, or that an error has left unknown, is NULL. */
typedef struct Entity {
    EntityKind kind;
    Name name;
    const Item *item;       /* that declares it; of a member or a parameter, that holds it */
    const Machine *machine; /* whose clock its times count in */
    const State *state;     /* of a state, itself; else the use of a submachine that it lies in */
    const Type *type;       /* of its value or its result; of a type, itself */
    const Slot *slot;       /* that holds its value or its result */
    const SlotList *parameters;
    const Value *value; /* a constant's, or the one that a field starts with */
    const Expr *meaning;
    const Event *event;
} Entity;

typedef VECTOR(Entity) EntityList;

/* A name or a path that would fit at the caret. */
typedef struct NameOffer {
    const char *text;
    EntityKind kind;
    Span declaration; /* zeroed for what is built in */
} NameOffer;

typedef VECTOR(NameOffer) NameOfferList;

/* ENTITY_KINDS for an item that declares no name. */
EntityKind entity_kind_of(ItemKind kind);
/* Whether a type, a function or a value has this name without being declared. */
bool name_is_builtin(const char *name);

#endif
