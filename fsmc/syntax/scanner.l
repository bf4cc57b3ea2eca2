/* Cuts text into tokens and comments. Every byte matches some rule, and no rule looks further than
 * a few bytes past what it matches, so scanning is linear. What is not part of the language is
 * reported here, and stands as the token that it probably meant. */

%option reentrant full ecs 8bit nodefault never-interactive nounput noinput noyywrap warn
%option prefix="scanner_" outfile="lex.yy.c" extra-type="Scan *"

%top {
#include "syntax/scan.h"

#include "syntax/grammar.h"
}

%{
/* With its input in memory, the scanner can fail only for want of more. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, out_of_memory())
#define YY_INPUT(buffer, count, most) ((void)(buffer), (void)(most), (count) = 0)
#define YY_USER_ACTION scan_advance(yyextra, (size_t)yyleng);
#define KEEP_ONLY(count)                                                    \
    do {                                                                    \
        yyless(count);                                                      \
        yyextra->match.end = yyextra->match.start + (uint32_t)yyleng;       \
    } while (0)
%}

DIGIT    [0-9]
ALNUM    [A-Za-z0-9_]
TAIL     [\x80-\xbf]
MICRO    \xc2\xb5|\xce\xbc
SUFFIX   ({ALNUM}|{MICRO})*
MANTISSA {DIGIT}+("."{DIGIT}*)?|"."{DIGIT}+

/* Roughly the letters beyond ASCII: the blocks of punctuation and symbols are left out. */
LETTER   \xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|[\xc4-\xdf]{TAIL}|[\xe0\xe1\xe4-\xed]{TAIL}{2}|\xe3[\x81-\xbf]{TAIL}
CURLY    \xe2\x80[\x98\x99\x9c\x9d\x9e]
UNCURLY  [^\n"\xe2]|\xe2[^\x80]|\xe2\x80[^\x98\x99\x9c\x9d\x9e]

IN_COMMENT ([^*]|"*"+[^*/])*
IN_CODE    ([^%]|"%"+[^%}])*

%%

[ \t\n\f\v]+
"//".*                    |
"/*"{IN_COMMENT}"*"+"/"   scan_comment(yyextra);
"/*"{IN_COMMENT}"*"*      scan_unclosed(yyextra, "comment", "*/");
"%{"{IN_CODE}"%"+"}"      return TOKEN_CODE;
"%{"{IN_CODE}"%"*         scan_unclosed(yyextra, "C code", "%}");
"#".*                     scan_hash_line(yyextra);
\x1b"["[0-9;]*[mK]        scan_color_code(yyextra);

'([^'\\\n]|[\xc0-\xff]{TAIL}+|\\.{ALNUM}*)'  return scan_number(yyextra);

\"[^"\n]*\"                         return TOKEN_STRING;
\"[^"\n;]*                          { scan_unclosed_string(yyextra); return TOKEN_STRING; }
'[^'\n;]*'                          |
{CURLY}{UNCURLY}*({CURLY}|\") { scan_wrong_quotes(yyextra); return TOKEN_STRING; }

{DIGIT}+".."                          { KEEP_ONLY(yyleng - 2); return scan_number(yyextra); }
{MANTISSA}{SUFFIX}                    |
{MANTISSA}[eE][+-]{DIGIT}{SUFFIX}     return scan_number(yyextra);

"action"      return TOKEN_ACTION;
"after"       return TOKEN_AFTER;
"always"      return TOKEN_ALWAYS;
"assert"      return TOKEN_ASSERT;
"assume"      return TOKEN_ASSUME;
"cancel"      return TOKEN_CANCEL;
"choice"      return TOKEN_CHOICE;
"clock"       return TOKEN_CLOCK;
"connect"     return TOKEN_CONNECT;
"const"       return TOKEN_CONST;
"deep"        return TOKEN_DEEP;
"def"         return TOKEN_DEF;
"defer"       return TOKEN_DEFER;
"done"        return TOKEN_DONE;
"during"      return TOKEN_DURING;
"else"        return TOKEN_ELSE;
"entry"       return TOKEN_ENTRY;
"enum"        return TOKEN_ENUM;
"event"       return TOKEN_EVENT;
"eventually"  return TOKEN_EVENTUALLY;
"every"       return TOKEN_EVERY;
"exit"        return TOKEN_EXIT;
"false"       return TOKEN_FALSE;
"final"       return TOKEN_FINAL;
"for"         return TOKEN_FOR;
"header"      return TOKEN_HEADER;
"history"     return TOKEN_HISTORY;
"if"          return TOKEN_IF;
"import"      return TOKEN_IMPORT;
"in"          return TOKEN_IN;
"initial"     return TOKEN_INITIAL;
"input"       return TOKEN_INPUT;
"let"         return TOKEN_LET;
"machine"     return TOKEN_MACHINE;
"on"          return TOKEN_ON;
"parallel"    return TOKEN_PARALLEL;
"possible"    return TOKEN_POSSIBLE;
"private"     return TOKEN_PRIVATE;
"query"       return TOKEN_QUERY;
"queue"       return TOKEN_QUEUE;
"raise"       return TOKEN_RAISE;
"reenter"     return TOKEN_REENTER;
"score"       return TOKEN_SCORE;
"send"        return TOKEN_SEND;
"state"       return TOKEN_STATE;
"submachine"  return TOKEN_SUBMACHINE;
"timer"       return TOKEN_TIMER;
"true"        return TOKEN_TRUE;
"type"        return TOKEN_TYPE;
"var"         return TOKEN_VAR;
"weight"      return TOKEN_WEIGHT;
"when"        return TOKEN_WHEN;
"within"      return TOKEN_WITHIN;
"wraps"       return TOKEN_WRAPS;

[A-Za-z_]{ALNUM}*                        return TOKEN_NAME;
([A-Za-z_]|{LETTER})({ALNUM}|{LETTER})*  { scan_foreign_name(yyextra); return TOKEN_NAME; }

"->"  return TOKEN_ARROW;
"{"   return TOKEN_OPEN_BRACE;
"}"   return TOKEN_CLOSE_BRACE;
"("   return TOKEN_OPEN_PAREN;
")"   return TOKEN_CLOSE_PAREN;
","   return TOKEN_COMMA;
";"   return TOKEN_SEMICOLON;
":"   return TOKEN_COLON;
"."   return TOKEN_DOT;
".."  return TOKEN_RANGE;
"!"   return TOKEN_NOT;
"~"   return TOKEN_COMPLEMENT;
"="   return TOKEN_ASSIGN;
"+="  return TOKEN_ADD_ASSIGN;
"-="  return TOKEN_SUBTRACT_ASSIGN;
"*="  return TOKEN_MULTIPLY_ASSIGN;
"/="  return TOKEN_DIVIDE_ASSIGN;
"%="  return TOKEN_REMAINDER_ASSIGN;
"&="  return TOKEN_AND_ASSIGN;
"|="  return TOKEN_OR_ASSIGN;
"^="  return TOKEN_XOR_ASSIGN;
"?"   return TOKEN_QUESTION;
"||"  return TOKEN_OR;
"&&"  return TOKEN_AND;
"|"   return TOKEN_BIT_OR;
"^"   return TOKEN_BIT_XOR;
"&"   return TOKEN_BIT_AND;
"=="  return TOKEN_EQUAL;
"!="  return TOKEN_NOT_EQUAL;
"<"   return TOKEN_LESS;
"<="  return TOKEN_LESS_EQUAL;
">"   return TOKEN_GREATER;
">="  return TOKEN_GREATER_EQUAL;
"<<"  return TOKEN_SHIFT_LEFT;
">>"  return TOKEN_SHIFT_RIGHT;
"+"   return TOKEN_PLUS;
"-"   return TOKEN_MINUS;
"*"   return TOKEN_STAR;
"/"   return TOKEN_SLASH;
"%"   return TOKEN_PERCENT;
"["   return TOKEN_OPEN_BRACKET;
"]"   return TOKEN_CLOSE_BRACKET;

[\xc0-\xff]{TAIL}*|. {
    TokenKind meant = scan_stray_character(yyextra);
    if (meant != TOKEN_END)
        return meant;
    if (diagnostics_full(yyextra->diagnostics))
        yyterminate();
}

%%

TokenList tokens_scan(Diagnostics *diagnostics, Span span)
{
    Scan scan = {
        .diagnostics = diagnostics,
        .tokens = {.source = span.source},
        .match = {span.source, span.start, span.start},
        .stray_end = UINT32_MAX,
    };
    yyscan_t scanner;
    if (yylex_init_extra(&scan, &scanner) != 0)
        out_of_memory();
    yy_scan_bytes(span.source->text + span.start, (int)(span.end - span.start), scanner);
    for (TokenKind kind; (kind = yylex(scanner)) != TOKEN_END;)
        scan_token(&scan, kind);
    yylex_destroy(scanner);

    if (scan.match.end < span.end)
        scan.tokens.damaged = scan.tokens.truncated = true;
    scan.match.start = scan.match.end = span.end;
    scan_token(&scan, TOKEN_END);
    return scan.tokens;
}
