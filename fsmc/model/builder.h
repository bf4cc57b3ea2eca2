/* What the model's passes share; private to this folder. The passes run in this order:
 *
 *   imports.c       reads every imported file
 *   expand.c        makes the states, expands submachines, and declares every name
 *   state_names.c   gives the states their short names
 *   declarations.c  works out what each declaration means, after those that it depends on
 *   members.c       checks what the states hold
 *
 * Each goes on after an error. What failed is marked, and whatever touches it says no more. */
#ifndef FSMC_MODEL_BUILDER_H
#define FSMC_MODEL_BUILDER_H

#include "base/spelling.h"
#include "model/nodes.h"

typedef struct Builder Builder;
typedef struct Scope Scope;
typedef struct StateDraft StateDraft;
typedef struct Symbol Symbol;

typedef enum Namespace {
    NAMES_VALUE,
    NAMES_EVENT,
    NAMES_FUNCTION,
    NAMES_TYPE,
    NAMES_SUBMACHINE,
    NAMESPACES,
} Namespace;

typedef VECTOR(Symbol *) SymbolList;

/* The names of all files, of the machine, or of one use of a submachine. */
struct Scope {
    Scope *outer;
    StateDraft *state;      /* the machine or the use; NULL for the files */
    const Item *submachine; /* of a use */
    Map names[NAMESPACES];
    SymbolList symbols;
};

typedef enum Progress { PROGRESS_NONE, PROGRESS_BEGUN, PROGRESS_DONE } Progress;

struct Symbol {
    Namespace space;
    Progress progress;
    Name name;
    Scope *scope;
    const Item *item;         /* NULL for a submachine's parameter, which has these two instead: */
    const SlotNode *binding;  /* its declaration */
    const ExprNode *argument; /* and what the use gives it, or NULL */
    const Expr *meaning;      /* of a value */
    Symbol *first;            /* of a function: the declaration that all of its name share */
    bool used;
    union {
        Field *field;
        Event *event; /* NULL for a parameter whose argument failed */
        Function *function;
        struct TypeDraft *type;
    };
};

typedef struct TypeDraft {
    Type type;
    Map members; /* to a Name in type.members */
    bool *members_used;
    bool listed;           /* its members are in Machine.declarations */
    const char *full_name; /* "door.Mode" for one that a submachine declares */
} TypeDraft;

/* All the states of one name, in source order. */
typedef struct Namesakes {
    VECTOR(StateDraft *) states;
    StateDraft *gathered; /* scratch, for short names */
} Namesakes;

struct StateDraft {
    State state;
    StateDraft *parent;
    const Item *item;
    Scope *use; /* if it is a use of a submachine */
    Map children;
    Namesakes *namesakes;
    unsigned depth;
    bool incomplete; /* it lacks states because of an error */
    bool can_be_done;
    StateDraft *next; /* scratch, for short names */
    StateDraft *next_group;
    StateDraft *furthest; /* the outermost state in its short name */
};

/* What outlives the build, so that a script's names can be looked up. */
typedef struct Scopes {
    Scope *files;
    Scope *machine;
    VECTOR(StateDraft *) states;
    Map namesakes;
    Map short_names; /* those with a dot */
    Map functions;
} Scopes;

/* Where a piece of source stands, and what it may do there. */
typedef struct Site {
    Builder *builder;
    Scope *scope;
    StateDraft *state; /* where the search for a path begins; NULL outside the machine */
    const Event *event;
    const NameList *arguments; /* the names that `on` gives to the event's, or NULL */
    const char *no_random;     /* "a guard", where random() is an error */
    bool has_dt;
    bool is_target;
    bool is_operand; /* for advice: a value here needs parentheses if it binds loosely */
    bool is_compound_assignment; /* for advice: the left operand cannot be rewritten */
} Site;

/* Something that a state holds, waiting to be checked. */
typedef struct Member {
    const Item *item;
    StateDraft *owner;
    Scope *scope;
    StateDraft *paths_from;
} Member;

/* Weight bounds memory, so these count as the number of nodes that would take as much. */
enum { SYMBOL_WEIGHT = 2, STATE_WEIGHT = 4 };

/* What has been used up of the limits that hold for a whole run. */
typedef struct Budget {
    size_t weight;
    size_t text;
    size_t spelling;
    bool exhausted; /* a limit was reported, and all work stops */
} Budget;

struct Builder {
    Arena *arena;
    Arena scratch; /* for the passes' own lists; freed after the last */
    Diagnostics *diagnostics;
    Machine *machine;
    Scopes *scopes;
    Budget *budget;
    ReferenceList *references; /* NULL unless they are wanted */
    SymbolList symbols;
    struct Waiting *waiting; /* the stack of symbols that are being resolved */
    VECTOR(Member) members;
    Map types; /* to the latest TypeDraft of each name */
    size_t values;
    const Item *clock;
    const Item *queue;
    size_t *event_marks; /* by Event.index: scratch, for leaving out repeats */
    size_t latest_mark;
    bool names_may_be_missing; /* an import failed, or a submachine is checked without a use */
    bool clock_is_unknown;
    bool has_holes;      /* syntax errors took parts of the tree away */
    unsigned code_depth; /* above 0 while a statement or an expression is checked */
    bool for_script;
    const Scope *unexplained_use; /* the last error lay in it, and no note has said so yet */
};

/* report.c */

/* Reports an error. Notes may follow; then comes one for the submachine's use, if it lies in one.
 */
void refuse(const Site *site, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds advice to the last error. */
void advise(const Site *site, const char *format, ...) PRINTF_LIKE(2, 3);
/* False if the last error was muted, so that no time need be spent on its notes. */
bool error_was_shown(const Site *site);
void finish_errors(Builder *builder);
/* These return false, and exhaust the budget, once a limit is passed. */
bool spend_weight(const Site *site, Span span, size_t weight);
bool spend_text(const Site *site, Span span, size_t bytes);
bool check_count(const Site *site, Span span, size_t count, const char *things);
/* Reports a call, or the like, with too few or too many arguments. */
bool check_arity(const Site *site, Span span, const char *name, size_t wanted, size_t given);
const char *path_text(Arena *arena, const Path *path, size_t names);

/* imports.c */

typedef VECTOR(const Tree *) TreeList;

/* Lists the tree and all that it imports, each after its own imports. Fills in the machine's
 * sources and C code. */
TreeList read_imports(Builder *builder, const Tree *tree, const ModelOptions *options);

/* expand.c */

void declare_file(Builder *builder, const Tree *tree);
void expand_machine(Builder *builder, const Item *machine);

/* symbols.c */

/* Returns NULL if the name is taken. */
Symbol *declare(const Site *site, Namespace space, Name name, const Item *item);
Symbol *lookup_name(const Scope *scope, Namespace space, const char *name);
/* Looks up the first `names` of the path, of which all but the last lead to a submachine's use. */
Symbol *lookup_path(const Site *site, Namespace space, const Path *path, size_t names);
/* The same for the whole path, with an error if there is no such thing. */
Symbol *find_symbol(const Site *site, Namespace space, const Path *path);
/* Also finds one that only a submachine declares; never a built-in. */
Symbol *lookup_function(const Site *site, const char *name);
/* The member, in its type's list, that a path such as Role.Scout names; or NULL. */
const Name *lookup_enum_member(const Site *site, const Path *path);
/* The place of a name among those that `on` gives to the event's arguments, or SIZE_MAX. */
size_t find_argument(const Site *site, const char *name);
Event *find_event(const Site *site, const Path *path);
const Type *find_type(const Site *site, Name name);
/* "a var", "an event" and so on. */
const char *describe_symbol(const Symbol *symbol);
/* Fills in Machine.declarations, once every use has been seen. */
void list_declarations(Builder *builder);
void note_declaration(const Site *site, const Symbol *symbol);

/* references.c */

void refer(const Site *site, Span use, Span declaration);
/* The path's first `names` lead to the state. */
void refer_to_state(const Site *site, const Path *path, size_t names, const StateDraft *state);
/* The path's first `names` lead to the symbol, which now counts as used. */
void use_symbol(const Site *site, const Path *path, size_t names, Symbol *symbol);
/* The same for a symbol that is called by one name. */
void use_name(const Site *site, Name name, Symbol *symbol);
/* Adds to the mentions of the machine or use whose definition the site lies in. */
void note_mention(const Site *site, Mention mention);
void sort_references(Builder *builder);

/* unknown.c */

void report_unknown(const Site *site, Namespace space, Name name);
void report_unknown_in_use(const Site *site, Namespace space, const StateDraft *use, Name name);
/* For what stands before a dot in an expression. */
void report_unknown_qualifier(const Site *site, Name name);
void report_unknown_member(const Site *site, const Type *type, Name name);
/* `parent` is NULL for a path's first name. */
void report_unknown_state(const Site *site, const StateDraft *parent, Name name);

/* state_names.c */

void register_state(const Site *site, StateDraft *draft);
void assign_short_names(Builder *builder);
/* Both take the first `names` of the path; only the second reports a failure. */
StateDraft *lookup_state(const Site *site, const Path *path, size_t names);
StateDraft *find_state(const Site *site, const Path *path, size_t names);

/* declarations.c */

void add_declaration(const Site *site, const Item *item);
void resolve_declarations(Builder *builder);

/* definitions.c */

/* Works out what a symbol means; all that it depends on is resolved, or is part of a cycle. */
void define(Builder *builder, Symbol *symbol);
Site declaration_site(Builder *builder, const Symbol *symbol);
/* Where the argument of a submachine's parameter stands. */
Site argument_site(Builder *builder, const Symbol *symbol);
/* "count", or "Left.count" in a submachine's use. */
const char *full_name(Builder *builder, const Symbol *symbol);
/* Reports a cycle, and returns false, if the symbol is needed for its own definition. */
bool check_defined(const Site *site, const Symbol *symbol, Span use);

/* expressions.c */

const Expr *check_expression(const Site *site, const ExprNode *node);
/* Allows a "~" at the top. */
const Expr *check_mask(const Site *site, const ExprNode *node);
const Expr *check_condition(const Site *site, const ExprNode *node);
const Expr *check_duration(const Site *site, const ExprNode *node);
/* Converts a value to the slot's kind of type, or reports that it cannot be. */
const Expr *convert(const Site *site, const Expr *value, const Slot *slot);
/* Converts and clamps. The slot must live as long as the machine. */
const Expr *store(const Site *site, const Expr *value, const Slot *slot);

/* advice.c */

/* Says how a value of the wrong type could be made one of this. */
void advise_conversion(const Site *site, const Expr *value, const Type *wanted);
/* The same for two operands that have no type in common. */
void advise_unifying(const Site *site, const Expr *a, const Expr *b);

/* operators.c */

const Expr *check_unary(const Site *site, const ExprNode *node);
const Expr *apply_binary(const Site *site, Operator op, Span span, const Expr *a, const Expr *b);
/* Brings two values to one type, which it returns; NULL if they have none in common. */
const Type *unify(Arena *arena, const Expr *pair[2]);

/* calls.c */

const Expr *check_call(const Site *site, const ExprNode *node);
/* Checks the arguments, even if there is nothing to pass them to (`parameters` is NULL). Returns
 * false if they do not fit. */
bool check_arguments(const Site *site, const Path *callee, const SlotList *parameters,
                     const ExprNodeList *nodes, ExprList *arguments);
/* Reports it if the site does not allow the random() or dt that the expression holds. */
bool check_allowed(const Site *site, const Expr *expr, const Symbol *through);
/* The built-in functions' names, then NULL. */
const char *builtin_function_name(size_t index);
bool is_builtin_function(const char *name);

/* statements.c */

/* Adds the statements to the end of `block`. */
void check_block(const Site *site, const BlockNode *node, Block *block);
/* Reports it if the machine has no queue for `what`. */
void require_queue(const Site *site, Span span, const char *what);

/* targets.c */

/* Leaves the list empty after an error. */
StateList check_targets(const Site *site, const PathList *paths);
/* Sets the domain and held_by of a transition that has its source, reaction and targets. */
void route_transition(const Site *site, Transition *transition);

/* members.c */

void check_members(Builder *builder);

#endif
