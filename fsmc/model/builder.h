/* What the model's passes share; private to this folder. The passes run in this order:
 *
 *   imports.c       reads every imported file
 *   expand.c        makes the states, expands submachines, and declares every name
 *   state_names.c   gives the states their short names
 *   overrides.c     applies -D
 *   resolve.c       works out what each declaration means, after those that it depends on
 *   members.c       checks what the states hold
 *
 * Convenient forms are lowered as they are checked, each in a file of its own: choices.c,
 * connections.c, defs.c, parts.c and triggers.c.
 *
 * Each goes on after an error. What failed is marked, and whatever touches it says no more. */
#ifndef FSMC_MODEL_BUILDER_H
#define FSMC_MODEL_BUILDER_H

#include "base/spelling.h"
#include "model/nodes.h"

typedef struct Builder Builder;
typedef struct Connection Connection;
typedef struct File File;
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

typedef VECTOR(File *) FileList;

/* The names of some files, of the machine, or of one use of a submachine or a machine. */
struct Scope {
    Scope *outer;           /* where the search for a name goes on */
    Scope *around;          /* of a use: where it stands, which for a machine is not `outer` */
    StateDraft *state;      /* the machine or the use; NULL for files */
    const Item *submachine; /* of a use: the submachine or the machine */
    Map names[NAMESPACES];
    SymbolList symbols;
    FileList imported; /* of files: those whose machines can be used */
    /* By name, the first declarations of the actions and queries that are shared here: those of a
     * machine, or those that this use connects. */
    Map functions;
    Map connected[NAMESPACES]; /* of a use: to a Connection */
};

struct File {
    const Tree *tree;
    FileList imports;
    size_t first_symbol; /* its own, among those of all files */
    size_t end_symbol;
    Scope *own_scope; /* what it can see when compiled alone; made when its machine is first used */
    bool machine_is_used;

    File *importer; /* scratch, for reading */
    size_t next_item;
    bool open;
    const File *reached_from; /* scratch, for making own_scope */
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
    const Slot *slot;         /* of a var, an input or a value parameter */
    const ExprNode *override; /* of a const: what -D gives it, or NULL */
    /* Of a function: the declaration that all of its name share. Of a timer as a value: its event.
     */
    Symbol *first;
    Connection *connection; /* of an input or a function that is connected */
    /* Of a def or a connected function: what stands for each parameter in `meaning`. */
    Local *parameters;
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
    int64_t *values;
    size_t valued;         /* how many of those are known so far */
    bool listed;           /* its members are in Machine.declarations */
    const char *full_name; /* "door.Mode" for one that a submachine declares */
} TypeDraft;

/* What the braces of a use say of one of its inputs or functions; either item may be NULL. */
struct Connection {
    const Item *value; /* "connect name = expr;" */
    const Item *block;
    Scope *use;
    Symbol *target; /* NULL if the use has nothing of that name */
    Block effect;   /* the block, once checked */
    size_t weight;  /* of that */
};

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
    StateList finals;     /* directly inside it */
    size_t final_number;  /* of a final: its place among its parent's */
    Field *latest_final;  /* holds that number, if a `done` needs to know */
    Field *chosen_branch; /* of a region: shared by the choices by weight or score in it */
    StateDraft *next;     /* scratch, for short names */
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
    Map functions;   /* by full name */
} Scopes;

/* A name that an event's argument, a parameter or a `let` has. It hides those further out. */
typedef struct LocalName {
    Name name;
    const char *noun; /* "an argument of the event" */
    const Expr *meaning;
    Local *local; /* that the meaning reads, or NULL */
    bool used;
    size_t depth; /* how many are in the list, from this one out */
    struct LocalName *outer;
} LocalName;

/* Where a piece of source stands, and what it may do there. */
typedef struct Site {
    Builder *builder;
    Scope *scope;
    StateDraft *state; /* where the search for a path begins; NULL outside the machine */
    const Event *event;
    const State *owner; /* that holds the code */
    LocalName *locals;
    bool names_arguments; /* `on` has patterns for the event's */
    bool in_block;
    bool in_connection;
    const char *no_random; /* "a guard", where random() is an error */
    bool has_dt;
    bool is_target;
    const State *starts_in; /* for offers: the targets here must lie inside this */
    bool starts_statement;  /* for offers: the name in hand is assigned or called */
    bool is_assigned;       /* for advice: the name in hand is on the left of "=" */
    bool is_substituted;    /* for advice: it is an argument that stands for itself */
    bool is_operand;        /* for advice: a value here needs parentheses if it binds loosely */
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
    Model *model; /* takes references, entities and offers; NULL unless they are wanted */
    SymbolList symbols;
    struct Waiting *waiting; /* the stack of symbols that are being resolved */
    VECTOR(Member) members;
    SymbolList event_symbols; /* by Event.index */
    Map types; /* to the latest TypeDraft of each name, and by where each is declared */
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
    bool uses_elapsed;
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

/* Lists the tree's file and all that it imports, each after its own imports. Fills in the machine's
 * sources. */
FileList read_imports(Builder *builder, const Tree *tree, const ModelOptions *options);
/* Fills in the machine's C code, once it is known whose machines are used. */
void take_code(Builder *builder, FileList files);

/* expand.c */

void declare_file(Builder *builder, File *file);
void expand_machine(Builder *builder, const Item *machine);

/* parts.c */

/* Finds the imported machine of this name, and the scope of its file. NULL if there is none. */
const Item *find_part(const Site *site, Name name, Scope **own_files);
/* The scope of the machine in whose text a scope lies: the whole one's, or a part's. */
Scope *machine_scope(Scope *scope);
/* "submachine" or "machine". */
const char *definition_noun(const Scope *use);
/* Whether the site is in the text of a used machine, at its top level. */
bool is_top_of_part(const Site *site);
/* What must hold for code at this site to run, since a final can finish a part; or NULL. */
const Expr *while_unfinished(const Site *site);
/* Makes the part's finals cancel its delayed events, once all of those are known. */
void cancel_at_finals(Builder *builder, const StateDraft *part);
/* Reports a C body that needs the instance of a machine that is now a part. */
void check_body_in_part(const Site *site, const Symbol *function);

/* connections.c */

/* Before and after the use's own items are declared. */
void list_connections(const Site *outside, Scope *use);
void report_loose_connections(const Site *outside, const Scope *use);
/* The scope in which an action or query that is declared in `scope` is shared by its name. */
Scope *function_home(Scope *scope, const char *name);
/* Where a connection's names are looked up. */
Site connection_site(Builder *builder, const Connection *connection);
/* Gives a connected input or function its meaning, once its slot or its signature is known. */
void connect_input(Builder *builder, Symbol *input, const Slot *slot);
void connect_function(Builder *builder, Symbol *symbol);
void check_connection_block(Builder *builder, const Scope *use, const Item *item);
/* Adds what a call of a connected action stands for. With `result`, also gives its result. */
void call_connection(const Site *site, const Symbol *action, const ExprList *arguments, Span span,
                     Block *block, const Expr **result);

/* defs.c */

/* A Local for each slot, of which nothing else knows yet. */
Local *make_parameters(Arena *arena, const SlotList *slots);
void define_def(const Site *site, Symbol *symbol);
/* The meaning of a def or a connected function, with the arguments in place of its parameters. */
const Expr *substitute(const Site *site, const Symbol *symbol, const ExprList *arguments,
                       Span span);

/* enums.c */

void list_enumerators(const Site *site, TypeDraft *draft, const Item *item);
void define_enum(const Site *site, const Symbol *symbol);
const Expr *use_enumerator(const Site *site, const Symbol *type, const Name *member, Span span);

/* overrides.c */

void apply_overrides(Builder *builder, const ModelOptions *options);

/* locals.c */

/* Makes a name visible at the site. `local` may be NULL. */
void bind_name(Site *site, Name name, const char *noun, const Expr *meaning, Local *local);
LocalName *lookup_local(const Site *site, const char *name);
/* Reports it if one of the names bound since `outermost` is this one. */
void check_unbound(const Site *site, const LocalName *outermost, Name name, const char *things);
void list_local(Builder *builder, Local *local);
/* Adds a statement that names the value. */
Local *add_let(const Site *site, Block *block, const char *name, const Expr *value, Span span);
/* Something that has the value as it is now, and can be read any number of times. */
const Expr *evaluate_once(const Site *site, Block *block, const char *name, const Expr *value);
/* A var that only a lowering knows of; it can hold 0 to `most`. */
Field *add_internal_var(const Site *site, const char *purpose, const State *state, size_t most);
/* Adds a copy of the statement, and notes what it needs of the instance. */
void add_statement(const Site *site, Block *block, Statement statement);
/* Adds the statements as one, which is shown as the source at `span`. */
void add_scope(const Site *site, Block *block, Block statements, Span span);
/* The same notes for a guard, a duration or a claim. */
void note_needs(const Site *site, const Expr *expr, Stopwatch purpose);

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
/* For code that an error keeps from being checked: notes what its names would refer to, and reports
 * nothing. `space` is NAMES_VALUE, or NAMES_EVENT for a submachine's argument. */
void survey(const Site *site, Namespace space, const ExprNode *node);
void sort_references(Builder *builder);

/* entities.c */

EntityKind entity_kind_of_symbol(const Symbol *symbol);
void note_local(const Site *site, const LocalName *local);
void note_parameter(const Site *site, const Item *item, Slot slot);
/* The symbols and the states. */
void list_entities(Builder *builder);
void list_machines(Builder *builder, FileList files);

/* offers.c: each does nothing unless the name, or the path's last, is the caret. */

void offer_names(const Site *site, Namespace space, Name name);
void offer_path_ends(const Site *site, Namespace space, const Path *path);
void offer_states(const Site *site, const Path *path, size_t names);
void offer_connections(const Site *site, const Scope *use, Name name);
/* For this argument of the site's event. */
void offer_patterns(const Site *site, size_t index, Name name);

/* unknown.c */

void report_unknown(const Site *site, Namespace space, Name name);
/* For a script, which names a function as Function.name does. */
void report_unknown_host_function(const Site *site, Name name);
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

/* resolve.c */

void resolve_declarations(Builder *builder);

/* definitions.c */

/* Works out what a symbol means; all that it depends on is resolved, or is part of a cycle. */
void define(Builder *builder, Symbol *symbol);
Site declaration_site(Builder *builder, const Symbol *symbol);
/* Where the argument of a submachine's parameter stands. */
Site argument_site(Builder *builder, const Symbol *symbol);
/* "count", or "Left.count" in a submachine's use. */
const char *full_name(Builder *builder, const Symbol *symbol);
/* `what` is the subject of the error; `advice` may be NULL. */
const Expr *require_constant(const Site *site, const Expr *expr, const char *what,
                             const char *advice);
/* Reports a cycle, and returns false, if the symbol is needed for its own definition. */
bool check_defined(const Site *site, const Symbol *symbol, Span use);

/* slots.c */

Slot check_slot(const Site *site, const SlotNode *node);
SlotList check_parameters(const Site *site, const Item *item);

/* functions.c */

void define_function(const Site *site, Symbol *symbol);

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
/* Whether a call of this name takes a state, and not a value. */
bool takes_state(const Site *site, const char *name);
/* The built-in functions' names, then NULL. */
const char *builtin_function_name(size_t index);
bool is_builtin_function(const char *name);
/* One that release 1.0 lacked gives way even to a function that only a submachine declares. */
bool is_original_builtin(const char *name);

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

/* triggers.c */

/* Adds the events that an `on` or a `defer` lists. */
void find_events(const Site *site, const Item *item, EventList *list);
void drop_repeats(Builder *builder, EventList *list);
/* Fills in the reaction's trigger, and binds the names of its patterns. Returns what must hold for
 * any of its branches to be tried, or NULL. */
const Expr *check_trigger(Site *site, StateDraft *owner, const Item *item, Reaction *reaction);
/* Once the branches are checked, notes each name that was likely meant to be matched. */
void note_hiding_patterns(const Site *site, const Item *item);

/* choices.c */

/* Checks a choice's shape, and lowers any weights or scores to guards on its `branches`. */
void check_choice(const Site *site, StateDraft *choice, const Item *item, Transition **branches);

/* assertions.c */

/* Checks an assertion or an assumption, and lists it. */
Assertion *check_claim(const Site *site, AssertionKind kind, const ExprNode *claim, const char *doc,
                       Span span);
void check_assertion(const Site *site, const Item *item, AssertionKind kind);

/* members.c */

void check_members(Builder *builder);

#endif
