/* Collects what the scanner matches, and explains the text that is no token. */
#include "syntax/scan.h"

#include "syntax/characters.h"
#include "syntax/grammar.h"
#include "syntax/number.h"

#include <string.h>

static const char *matched(const Scan *scan)
{
    return scan->match.source->text + scan->match.start;
}

static Span part_of_match(const Scan *scan, size_t offset, size_t length)
{
    uint32_t start = scan->match.start + (uint32_t)offset;
    return (Span){scan->match.source, start, start + (uint32_t)length};
}

static void guess(Scan *scan)
{
    scan->guessing = scan->tokens.damaged = true;
}

void scan_advance(Scan *scan, size_t length)
{
    scan->match.start = scan->match.end;
    scan->match.end += (uint32_t)length;
}

void scan_token(Scan *scan, TokenKind kind)
{
    Token token = {.kind = (uint8_t)kind,
                   .suspect = scan->guessing,
                   .start = scan->match.start,
                   .end = scan->match.end};
    scan->guessing = false;
    tokens_splice(&scan->tokens, scan->tokens.count, 0, &token, 1);
}

void scan_comment(Scan *scan)
{
    tokens_add_comment(&scan->tokens, (Comment){scan->match.start, scan->match.end});
}

TokenKind scan_number(Scan *scan)
{
    Number number = number_read(matched(scan), scan->match.end - scan->match.start);
    if (number.problem) {
        report_error(scan->diagnostics, scan->match, "%s", number.problem);
        if (number.advice) {
            report_note(scan->diagnostics, (Span){0}, "%s", number.advice);
        }
        if (!number.understood) {
            guess(scan);
        }
    }
    if (number.kind == NODE_DURATION) {
        return TOKEN_DURATION;
    }
    return number.kind == NODE_FLOAT ? TOKEN_FLOAT : TOKEN_INTEGER;
}

void scan_unclosed(Scan *scan, const char *what, const char *closer)
{
    report_error(scan->diagnostics, part_of_match(scan, 0, 2), "this %s is never closed", what);
    report_note(scan->diagnostics, (Span){0}, "end it with '%s'", closer);
    scan->tokens.damaged = scan->tokens.truncated = true;
}

void scan_unclosed_string(Scan *scan)
{
    report_error(scan->diagnostics, scan->match, "this string has no closing '\"' on its line");
    guess(scan);
}

static bool is_directive(const char *text)
{
    static const char *const directives[] = {"#include", "#define", "#undef", "#if",
                                             "#el",      "#endif",  "#pragma"};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (strncmp(text, directives[i], strlen(directives[i])) == 0) {
            return true;
        }
    }
    return false;
}

void scan_hash_line(Scan *scan)
{
    Span hash = part_of_match(scan, 0, 1);
    if (is_directive(matched(scan))) {
        report_error(scan->diagnostics, hash, "a preprocessor line must be inside '%%{' and '%%}'");
        report_note(scan->diagnostics, (Span){0},
                    "the machine itself names a value with 'const' and reads a file with 'import'");
        scan->tokens.damaged = true;
    } else {
        report_error(scan->diagnostics, hash, "a comment starts with '//', not '#'");
        report_fix(scan->diagnostics, hash, "//");
    }
}

void scan_color_code(Scan *scan)
{
    report_error(scan->diagnostics, scan->match, "unexpected terminal colour code");
    guess(scan);
}

void scan_wrong_quotes(Scan *scan)
{
    Character quote = character_read(matched(scan));
    const TokenList *tokens = &scan->tokens;
    if (*matched(scan) == '\'' &&
        (tokens->count == 0 || tokens->items[tokens->count - 1].kind != TOKEN_IMPORT)) {
        report_error(scan->diagnostics, scan->match, "single quotes hold exactly one character");
        guess(scan);
        return;
    }
    report_error(scan->diagnostics, part_of_match(scan, 0, quote.length),
                 "a string takes plain double quotes, and this is a %s", quote.description);
    guess(scan);
}

void scan_foreign_name(Scan *scan)
{
    size_t offset = 0;
    while ((unsigned char)matched(scan)[offset] < 0x80) {
        offset++;
    }
    Character letter = character_read(matched(scan) + offset);
    report_error(scan->diagnostics, part_of_match(scan, offset, letter.length),
                 "a name cannot contain %s", letter.description);
    report_note(scan->diagnostics, (Span){0},
                "names become C identifiers: use ASCII letters, digits and '_'");
    guess(scan);
}

TokenKind scan_stray_character(Scan *scan)
{
    Character stray = character_read(matched(scan));
    bool continues_run = scan->stray_end == scan->match.start;
    scan->stray_end = scan->match.end;
    scan->tokens.damaged |= stray.meant == TOKEN_END && !stray.is_blank;
    scan->guessing |= !stray.is_blank;
    if (continues_run) {
        return stray.meant;
    }

    report_error(scan->diagnostics, scan->match, "unexpected %s", stray.description);
    if (stray.meant != TOKEN_END) {
        report_note(scan->diagnostics, (Span){0}, "write '%s'", token_spelling(stray.meant));
        report_fix(scan->diagnostics, scan->match, token_spelling(stray.meant));
    } else if (stray.is_blank) {
        report_note(scan->diagnostics, (Span){0}, "delete it, or type an ordinary space");
        report_fix(scan->diagnostics, scan->match, " ");
    }
    return stray.meant;
}
