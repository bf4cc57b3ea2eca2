/* From a tree to a checked machine, and lookups in one for scripts and options. */
#ifndef FSMC_MODEL_MODEL_H
#define FSMC_MODEL_MODEL_H

#include "base/diagnostics.h"
#include "model/entity.h"

/* The most states, events, transitions or values of one machine, after expansion. */
enum { MACHINE_SIZE_LIMIT = 60000 };
/* The most operators, operands, statements and targets of one machine, after expansion. A branch
 * counts once for each of its events. Any pass may therefore walk all of them. */
enum { MACHINE_WEIGHT_LIMIT = 2000000 };

typedef VECTOR(const char *) FolderList;

typedef struct ModelOptions {
    const Loader *loader;           /* for imports; with none, no import is found */
    FolderList import_folders;      /* searched in order, after the importing file's own */
    VECTOR(const char *) overrides; /* each is "name=expression", for the consts of that name */
    bool lists_references;          /* and entities, and offers */
    /* For an editor, which reads every file with the same options: an override may match nothing,
     * and an import with syntax errors gives what survives of it. */
    bool is_tolerant;
} ModelOptions;

typedef struct Model {
    /* NULL if the file holds none. After an error it is what survived: every state and declaration
     * that could be made, where a part that failed is missing or has TYPE_ERROR. Such a machine may
     * be looked at, but no later pass may be given it. */
    const Machine *machine;
    /* Each pair once, by file and then by the use's place. A name in a submachine can have several
     * declarations, because each use of the submachine looks it up afresh. */
    ReferenceList references;
    EntityList entities;
    NameOfferList offers; /* if the tree has a caret; the nearest first, and with repeats */
} Model;

/* Reads the tree's imports and checks everything, going on after errors. */
Model model_build(Arena *arena, Diagnostics *diagnostics, const Tree *tree,
                  const ModelOptions *options);

/* These look a name up as the machine's own level would; a state may also go by its short name.
 * They return NULL after reporting an error with a suggestion. */
const State *model_find_state(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path);
const Event *model_find_event(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path);
const Field *model_find_field(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                              const Path *path);
const Function *model_find_function(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                    const Path *path);

/* Checks an expression from outside the machine, where random() and dt are errors. With a
 * `destination` it is also converted and clamped as a store there would be; an integer then stands
 * in for an opaque value. Returns NULL after reporting an error. */
const Expr *model_check_expression(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                   const ExprNode *node, const Slot *destination);

/* Whether the function gives something: a query's answer, or an action's result. */
bool has_answer(const Function *function);
Slot answer_slot(const Function *function);

/* The slot of a plain value of this type, with the type's own range. */
Slot slot_of_type(const Type *type);
/* What a slot holds until something is stored: zero, clamped, or an enum's first member. */
Value default_value(const Slot *slot);
/* NULL if no member has the value. */
const char *enum_member_name(const Type *type, Value value);
/* "bool", "time", "u8" and so on; NULL for any other name. */
const Type *builtin_type(const char *name);

#endif
