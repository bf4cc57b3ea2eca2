/* What the rules in scanner.l call. Each function acts on the text that was just matched. */
#ifndef FSMC_SYNTAX_SCAN_H
#define FSMC_SYNTAX_SCAN_H

#include "syntax/token.h"

typedef struct Scan {
    Diagnostics *diagnostics;
    TokenList tokens;
    Span match;
    bool guessing;      /* the next token is suspect */
    uint32_t stray_end; /* of the last stray character, so that a run of them is one error */
} Scan;

void scan_advance(Scan *scan, size_t length);
void scan_token(Scan *scan, TokenKind kind);
void scan_comment(Scan *scan);
TokenKind scan_number(Scan *scan);

void scan_unclosed(Scan *scan, const char *what, const char *closer);
void scan_unclosed_string(Scan *scan);
void scan_hash_line(Scan *scan);
void scan_color_code(Scan *scan);
void scan_wrong_quotes(Scan *scan);
void scan_foreign_name(Scan *scan);
/* The token that the character stands for, or TOKEN_END if it is best left out. */
TokenKind scan_stray_character(Scan *scan);

#endif
