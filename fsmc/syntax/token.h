/* A piece of source as tokens and comments. Between them there is only white space, unless an error
 * was reported. */
#ifndef FSMC_SYNTAX_TOKEN_H
#define FSMC_SYNTAX_TOKEN_H

#include "base/diagnostics.h"

/* One of the TOKEN_ constants that bison writes to grammar.h. */
typedef int TokenKind;
enum { TOKEN_KIND_LIMIT = 128 };

typedef struct Token {
    uint8_t kind;
    bool is_name;  /* the parser took it as a name, even if it is spelt like a keyword */
    bool suspect;  /* the scanner could only guess at it, or at something just before it */
    bool is_caret; /* it stands for what is being typed in an editor */
    uint32_t start;
    uint32_t end;
    uint32_t passed; /* this many tokens from here are whole items that are known to parse */
} Token;

typedef struct Comment {
    uint32_t start;
    uint32_t end;
} Comment;

/* On the heap, since it is large and is not needed once there is a tree. */
typedef struct TokenList {
    const Source *source;
    Token *items; /* the last is TOKEN_END */
    size_t count;
    size_t capacity;
    Comment *comments;
    size_t comment_count;
    size_t comment_capacity;
    ptrdiff_t open_braces; /* how many more "{" than "}" there are */
    bool damaged;          /* text was lost or guessed at, so a tree would mislead later passes */
    bool refused;          /* it is beyond a limit, so nothing more is tried */
    struct TokenList *strays; /* declarations that recovery took out of states; or NULL */
    bool truncated;           /* an unclosed comment or C block took the rest of the text */
} TokenList;

/* Reports what is no token. The result must be freed. */
TokenList tokens_scan(Diagnostics *diagnostics, Span span);
void tokens_free(TokenList *tokens);

/* Replaces `removed` tokens at `at` with `count` others. */
void tokens_splice(TokenList *tokens, size_t at, size_t removed, const Token *added, size_t count);
void tokens_add_comment(TokenList *tokens, Comment comment);
/* The index of the first comment that starts at or after the offset. */
size_t tokens_find_comment(const TokenList *tokens, uint32_t offset);
Span token_span(const TokenList *tokens, size_t index);

/* Of a keyword or of punctuation. */
const char *token_spelling(TokenKind kind);
bool token_is_keyword(TokenKind kind);
/* A name, or a keyword that may serve as one. */
bool token_is_word(TokenKind kind);
/* Whether the text is a keyword that cannot be a name. */
bool word_is_reserved(const char *text);
/* A keyword that starts a transition. */
bool token_is_trigger(TokenKind kind);
/* ";", a brace or C code: what follows starts an item, a statement or a branch. */
bool token_ends_phrase(TokenKind kind);
bool token_is_assignment(TokenKind kind);
/* A binary operator, or "?". */
bool token_is_infix(TokenKind kind);

#endif
