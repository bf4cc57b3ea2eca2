/* A .fsm file as it was written: no name is resolved and no type is checked. Everything lives in
 * an arena. Lists are in source order. A tree that a program built may have zeroed spans. */
#ifndef FSMC_SYNTAX_TREE_H
#define FSMC_SYNTAX_TREE_H

#include "base/source.h"

/* Later passes recurse over the tree, so the parser refuses anything deeper than these. */
enum { STATE_DEPTH_LIMIT = 64, NESTING_LIMIT = 256 };

/* What a machine has unless it says otherwise; and a queue's count is one byte. */
enum { DEFAULT_CLOCK_US = 1000, DEFAULT_QUEUE_SIZE = 8, QUEUE_LIMIT = 255 };

typedef struct Name {
    const char *text; /* NULL where an optional name is absent */
    Span span;
} Name;

typedef VECTOR(Name) NameList;

/* The text of the name at an editor's caret, which is known by its address. */
extern const char caret_name[];

typedef struct Path {
    NameList names;
    Span span;
} Path;

typedef VECTOR(Path) PathList;

/* The C between %{ and %}. */
typedef struct Code {
    const char *text; /* NULL where there is none */
    Span span;        /* of the text, without the brackets */
} Code;

typedef enum Operator {
    OPERATOR_NONE, /* plain "=" in an assignment */
    OPERATOR_NEGATE,
    OPERATOR_NOT,
    OPERATOR_COMPLEMENT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_OR,
    OPERATOR_AND,
    OPERATOR_OR,
} Operator;

/* "+", "<=" and so on; the same in C. */
const char *operator_spelling(Operator op);
/* Higher binds tighter; the conditional operator would be 0. */
int operator_precedence(Operator op);

typedef enum ExprNodeKind {
    NODE_BOOL,
    NODE_INTEGER, /* also a character */
    NODE_FLOAT,
    NODE_DURATION,
    NODE_PATH,
    NODE_CALL,        /* path is one name; operands are the arguments */
    NODE_UNARY,       /* one operand */
    NODE_BINARY,      /* two */
    NODE_CONDITIONAL, /* three */
} ExprNodeKind;

typedef struct ExprNode ExprNode;
typedef VECTOR(ExprNode *) ExprNodeList;

struct ExprNode {
    ExprNodeKind kind;
    Operator op;
    Span span; /* with its parentheses */
    Span operator_span;
    bool parenthesized;
    unsigned depth;
    const char *spelling; /* of a literal, for printing */
    int64_t integer;      /* an integer; a bool as 0 or 1; a duration in whole microseconds */
    float real;
    Path path;
    ExprNodeList operands;
};

/* "name: type in low..high wraps", or a submachine's "event name". */
typedef struct SlotNode {
    Name name;
    Name type;
    ExprNode *low; /* NULL without a range */
    ExprNode *high;
    bool wraps;
    bool is_event;
    Span span;
} SlotNode;

typedef VECTOR(SlotNode) SlotNodeList;

/* What `on` says of one argument: "name", "low", "low..high" or "name in low..high". */
typedef struct PatternNode {
    Name name;      /* absent if it binds none */
    ExprNode *low;  /* NULL if it matches anything */
    ExprNode *high; /* NULL without a range */
} PatternNode;

typedef VECTOR(PatternNode) PatternNodeList;

typedef enum StatementNodeKind {
    NODE_ASSIGN, /* path op= value; the path is one name */
    NODE_ACTION, /* path(arguments); the path is one name */
    NODE_RAISE,  /* raise path(arguments) */
    NODE_SEND,   /* send path(arguments) [after value] */
    NODE_CANCEL, /* cancel path */
    NODE_IF,     /* if value then else otherwise; "else if" is a lone NODE_IF in otherwise */
    NODE_LET,    /* let slot = value; the slot's type may be absent */
    NODE_ASSERT, /* assert always value, with its doc */
} StatementNodeKind;

typedef struct StatementNode StatementNode;

typedef struct BlockNode {
    VECTOR(StatementNode *) statements;
    Span span;           /* with its braces; zeroed for an effect that is only ";" */
    const char *comment; /* plain lines that a program wants printed before its closing brace */
} BlockNode;

struct StatementNode {
    StatementNodeKind kind;
    Operator op;
    Span span;
    const char *comment; /* plain lines that a program wants printed above it */
    ExprNode *value;
    union {
        struct {
            Path path;
            ExprNodeList arguments;
        };
        struct {
            BlockNode then;
            BlockNode otherwise;
        };
        SlotNode *slot;
        const char *doc;
    };
};

typedef enum RankKind { RANK_NONE, RANK_WEIGHT, RANK_SCORE } RankKind;

/* "[if guard] [-> targets [reenter]] effect": one link of an else chain, or a lone arrow. In a
 * choice it may begin with "weight rank" or "score rank". */
typedef struct BranchNode {
    ExprNode *rank;
    RankKind rank_kind;
    ExprNode *guard;
    PathList targets;
    bool reenter;
    BlockNode effect;
    Span span;
    const char *doc; /* the /// lines before it or its `else` */
} BranchNode;

/* Each kind names the members of Item that it uses. */
typedef enum ItemKind {
    ITEM_IMPORT,      /* name: the string, without quotes */
    ITEM_CODE,        /* code */
    ITEM_HEADER_CODE, /* code */
    ITEM_MACHINE,     /* name, items */
    ITEM_SUBMACHINE,  /* name, slots, items */

    ITEM_CONST,  /* name, value */
    ITEM_ENUM,   /* name, names, values */
    ITEM_TYPE,   /* name, code */
    ITEM_DEF,    /* name, slots, value */
    ITEM_VAR,    /* name, slots (one), value or NULL */
    ITEM_INPUT,  /* name, slots (one), value or NULL */
    ITEM_EVENT,  /* name, slots, is_private; "event a, b;" is two items, and b `continues` */
    ITEM_TIMER,  /* name; it may continue too */
    ITEM_ACTION, /* name, slots, code, returns or NULL */
    ITEM_QUERY,  /* name, slots, result, code */
    ITEM_CLOCK,  /* value */
    ITEM_QUEUE,  /* value */

    ITEM_STATE,         /* name, items; a submachine's use also has submachine, arguments */
    ITEM_PARALLEL,      /* name, items */
    ITEM_FINAL,         /* name, items */
    ITEM_CHOICE,        /* name, branches */
    ITEM_HISTORY,       /* name, branches (none or one) */
    ITEM_DEEP_HISTORY,  /* name, branches (none or one) */
    ITEM_INITIAL,       /* branches (one) */
    ITEM_ENTRY,         /* block */
    ITEM_DURING,        /* block */
    ITEM_EXIT,          /* block */
    ITEM_ON,            /* paths (none for "*"), patterns, branches */
    ITEM_AFTER,         /* value, branches */
    ITEM_EVERY,         /* value, branches */
    ITEM_DONE,          /* paths (none or one), branches */
    ITEM_ALWAYS,        /* branches */
    ITEM_WHEN,          /* branches (one, whose guard is the condition), value (of "for") or NULL */
    ITEM_DEFER,         /* paths */
    ITEM_ASSERT_ALWAYS, /* value */
    ITEM_ASSERT_EVENTUALLY, /* value, deadline or NULL */
    ITEM_ASSERT_POSSIBLE,   /* value */
    ITEM_ASSUME,            /* value */
    ITEM_CONNECT,           /* name, names, has_parentheses; value, or else block */
} ItemKind;

static inline bool item_is_state(ItemKind kind)
{
    return kind >= ITEM_STATE && kind <= ITEM_DEEP_HISTORY;
}

typedef struct Item Item;
typedef VECTOR(Item *) ItemList;

/* A declaration or a member. */
struct Item {
    ItemKind kind;
    bool continues;
    bool is_private;
    bool has_parentheses;
    Span span;           /* all of it */
    Span head;           /* its keyword and name, or its trigger: what a message underlines */
    const char *doc;     /* the /// lines above it, without their markers, joined by "\n" */
    const char *comment; /* plain lines that a program wants printed above it */
    Name name;
    NameList names;
    PathList paths;
    SlotNodeList slots;
    ExprNode *value;
    VECTOR(BranchNode) branches;
    ItemList items;
    /* Items are most of a tree's memory, so the large members overlap: ask the kind first. */
    union {
        struct { /* C code and declarations */
            Name result;
            Code code;
            SlotNode *returns; /* with no name */
        };
        struct { /* machines and states */
            Name submachine;
            ExprNodeList arguments;
        };
        BlockNode block;
        PatternNodeList patterns;
        ExprNode *deadline;
        ExprNodeList values; /* empty, or one for each member: NULL where it gives none */
    };
};

typedef struct Tree {
    const Source *source;
    ItemList items;
    /* Syntax errors left gaps or guesses in it, so what a later pass finds wrong may not be. */
    bool partial;
} Tree;

#endif
