/* What the memo must and must not recall, whatever its hash. */
#include "../unit/unit.h"

#include "verify/search/memo.h"

/* A global state is one word: its states, a cell that each move touches, and one that none does. */
enum { TOUCHED_SHIFT = 10, SPARED_SHIFT = 20, VALUES = 1 << 10 };

static Word state(Word states, Word touched, Word untouched)
{
    return states | touched << TOUCHED_SHIFT | untouched << SPARED_SHIFT;
}

static Memo *new_memo(void)
{
    static Word masks[64];
    static const Footprints footprints = {.words = 1, .masks = masks};
    masks[0] = state(0, VALUES - 1, 0);
    masks[1] = state(0, 0, VALUES - 1);
    return memo_new(test_arena(), &footprints);
}

START_TEST(recalls_where_only_a_spared_cell_differs)
{
    Memo *memo = new_memo();
    MemoHit known;
    const Word first = state(1, 2, 3);
    memo_move_to(memo, &first);
    ck_assert(!memo_look_up(memo, 0, &known));
    memo_add_outcome(memo, &(Word){state(4, 5, 3)}, true);
    memo_add_outcome(memo, &(Word){state(6, 0, 3)}, false);
    memo_finish(memo, 1);

    const Word second = state(1, 2, 8);
    Word reached = 0;
    memo_move_to(memo, &second);
    ck_assert(memo_look_up(memo, 0, &known));
    ck_assert_uint_eq(known.left, 2);
    ck_assert(memo_next_outcome(&known, &second, &reached, 1));
    ck_assert_uint_eq(reached, state(4, 5, 8));
    ck_assert(!memo_next_outcome(&known, &second, &reached, 1));
    ck_assert_uint_eq(reached, state(6, 0, 8));
}
END_TEST

/* Varies the move, the states or the touched cell. The memo holds more entries without outcomes
 * than it has slots, so under any hash some lookups meet another's entry. */
START_TEST(takes_no_entry_for_another)
{
    Memo *memo = new_memo();
    for (Word value = 0; value < VALUES; value++) {
        const Word from = state(_i == 1 ? value : 0, _i == 2 ? value : 0, 0);
        MemoHit known;
        memo_move_to(memo, &from);
        ck_assert(!memo_look_up(memo, _i == 0 ? value : 0, &known));
        memo_finish(memo, 1);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, recalls_where_only_a_spared_cell_differs);
    tcase_add_loop_test(tests, takes_no_entry_for_another, 0, 3);
}
