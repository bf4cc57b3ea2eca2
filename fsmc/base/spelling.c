/* Edit distance, in which swapping two neighbours is one edit and a change of case is nearly free.
 * Among equally close candidates the first wins. */
#include "base/spelling.h"

#include <string.h>

/* Nobody types a longer name by hand, and the work grows with the square of the length. */
enum { LONGEST_NAME = 64 };

enum { MOST_WORK = 100000000 };

enum { CASE_COST = 1, EDIT_COST = 16 };

static int fold_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t replacement_cost(char a, char b)
{
    if (a == b) {
        return 0;
    }
    return fold_case(a) == fold_case(b) ? CASE_COST : EDIT_COST;
}

static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j * EDIT_COST;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i * EDIT_COST;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + EDIT_COST,
                             above[j - 1] + replacement_cost(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && fold_case(a[i - 1]) == fold_case(b[j - 2]) &&
                fold_case(a[i - 2]) == fold_case(b[j - 1])) {
                row[j] = smaller(row[j], two_above[j - 2] + EDIT_COST);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void spelling_offer(Spelling *spelling, const char *candidate)
{
    if (spelling->work && *spelling->work >= MOST_WORK) {
        return;
    }
    size_t typed_length = strnlen(spelling->typed, LONGEST_NAME + 1);
    size_t length = strnlen(candidate, LONGEST_NAME + 1);
    if (spelling->work) {
        *spelling->work += typed_length * length;
    }
    size_t longer = length > typed_length ? length : typed_length;
    size_t edits = (longer + (longer > 2)) / 3; /* about one letter in three */
    if (longer > LONGEST_NAME || longer - smaller(length, typed_length) > edits) {
        return;
    }
    size_t distance = edit_distance(spelling->typed, typed_length, candidate, length);
    if (distance == 0 || distance / EDIT_COST > edits) {
        return;
    }
    if (!spelling->best || distance < spelling->distance) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}
