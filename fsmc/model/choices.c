/* Choices. One by weight or by score is decided once, as it is entered: it is lowered to an entry
 * block that stores the branch's number in an internal var, and to guards that test that var. The
 * number 0 stands for the last branch, and the choice's exit restores it. */
#include "model/bounds.h"
#include "model/builder.h"
#include "syntax/print.h"

typedef struct Ranking {
    const Site *site;
    Arena *arena;
    State *choice;
    const Field *chosen;
    Transition **branches;
    size_t branch_count;
    const Expr **ranks; /* of the first branches: all but an `else` */
    size_t count;
} Ranking;

static const char *rank_word(RankKind kind)
{
    return kind == RANK_WEIGHT ? "weight" : "score";
}

static const Expr *check_rank(const Site *site, const BranchNode *branch)
{
    const Expr *rank = check_expression(site, branch->rank);
    const TypeKind kind = as_number(rank->type)->kind;
    const bool is_weight = branch->rank_kind == RANK_WEIGHT;
    if (has_failed(rank) || kind == TYPE_INTEGER ||
        (!is_weight && (kind == TYPE_FLOAT || kind == TYPE_TIME))) {
        return rank;
    }
    refuse(site, rank->span, "a %s, but this is %s",
           is_weight ? "weight is an integer" : "score is a number or a time",
           describe_type(site->builder->arena, rank->type));
    if (kind == TYPE_FLOAT) {
        advise(site,
               "only the ratios matter, so scale every weight, as in 'round(100 * (%s))'; or use "
               "'score' to take the highest",
               print_excerpt(site->builder->arena, rank->span));
    } else if (kind == TYPE_BOOL) {
        advise(site, "a condition follows 'if', as in '%s 1 if ...'", rank_word(branch->rank_kind));
    } else {
        advise_conversion(site, rank, calculation_type(TYPE_INTEGER));
    }
    return failed_expr();
}

/* Checks the weights or scores, and brings them to one type. False after an error. */
static bool check_ranks(Ranking *ranking, const Item *item)
{
    const Site *site = ranking->site;
    const BranchNode *first = &item->branches.items[0];
    const Expr *widest = NULL;
    bool is_sound = true;
    for (size_t i = 0; i < ranking->count; i++) {
        const BranchNode *branch = &item->branches.items[i];
        const Expr *condition = ranking->branches[i]->condition;
        ranking->branches[i]->rank =
            (Span){branch->span.source, branch->span.start, branch->rank->span.end};
        const Expr *rank = ranking->ranks[i] = check_rank(site, branch);
        ranking->branches[i]->rank_value = rank;
        const Expr *pair[2] = {widest != NULL ? widest : rank, rank};
        if (branch->rank_kind != first->rank_kind) {
            refuse(site, ranking->branches[i]->rank,
                   "a choice goes by weight or by score, not both");
            advise(site, "lead from this choice to a second one");
            is_sound = false;
        } else if (has_failed(rank) || (condition != NULL && has_failed(condition))) {
            is_sound = false;
        } else if (unify(ranking->arena, pair) == NULL) {
            refuse(site, rank->span, "the scores differ in type: %s and %s",
                   describe_type(ranking->arena, pair[0]->type),
                   describe_type(ranking->arena, rank->type));
            advise_unifying(site, pair[0], rank);
            is_sound = false;
        } else {
            widest = pair[0];
        }
    }
    for (size_t i = 0; i < ranking->count && is_sound && widest->type->kind == TYPE_FLOAT; i++) {
        ranking->ranks[i] = convert(site, ranking->ranks[i], &(Slot){.type = widest->type});
    }
    return is_sound;
}

static bool has_sure_branch(const Ranking *ranking, RankKind kind)
{
    for (size_t i = 0; i < ranking->count; i++) {
        const Expr *condition = ranking->branches[i]->condition;
        if ((condition == NULL || (condition->kind == EXPR_CONSTANT && condition->low == 1)) &&
            (kind == RANK_SCORE || trusted_bounds(ranking->ranks[i]).low >= 1)) {
            return true;
        }
    }
    return false;
}

/* Choices in one region are never active together, so they share a var. */
static const Field *share_var(const Site *site, StateDraft *choice, size_t most)
{
    StateDraft *region = choice->parent;
    while (region->parent != NULL && region->parent->state.kind != STATE_PARALLEL) {
        region = region->parent;
    }
    Field *field = region->chosen_branch;
    if (field == NULL || (int64_t)most > type_bounds(field->slot.type).high) {
        field = region->chosen_branch = add_internal_var(site, "choice", &choice->state, most);
    } else if ((int64_t)most > field->slot.high.integer) {
        field->slot.high.integer = (int64_t)most;
    }
    return field;
}

static const Expr *number_of(const Ranking *ranking, size_t branch)
{
    const size_t number = (branch + 1) % ranking->branch_count;
    return make_integer(ranking->arena, (int64_t)number, ranking->branches[branch]->span);
}

/* Adds "if condition { chosen = branch; }". The condition may be NULL. */
static void choose_if(const Ranking *ranking, Block *block, const Expr *condition, size_t branch)
{
    const Statement choose = {
        .kind = STATEMENT_ASSIGN, .field = ranking->chosen, .value = number_of(ranking, branch)};
    if (condition == NULL) {
        add_statement(ranking->site, block, choose);
        return;
    }
    Statement test = {.kind = STATEMENT_IF, .value = condition};
    add_statement(ranking->site, &test.then, choose);
    add_statement(ranking->site, block, test);
}

static const Expr *call_builtin(Arena *arena, ExprKind kind, const Expr *a, const Expr *b)
{
    const Expr draft = {.kind = kind, .type = calculation_type(TYPE_INTEGER), .span = b->span};
    return make_node(arena, draft, (const Expr *[]){a, b}, 2);
}

/* The draw is compared with the running sums from last to first, so the first that exceeds it has
 * the last word. */
static void lower_weights(const Ranking *ranking)
{
    Arena *arena = ranking->arena;
    Block *entry = &ranking->choice->entry;
    const Expr *zero = make_integer(arena, 0, ranking->choice->span);
    const Expr **sums = NEW_ARRAY(&ranking->site->builder->scratch, const Expr *, ranking->count);
    for (size_t i = 0; i < ranking->count; i++) {
        const Expr *weight = ranking->ranks[i];
        weight = weight->low < 0 ? call_builtin(arena, EXPR_MAX, zero, weight) : weight;
        weight = make_either(arena, ranking->branches[i]->condition, weight, zero);
        sums[i] =
            evaluate_once(ranking->site, entry, "sum",
                          i > 0 ? make_binary(arena, OPERATOR_ADD, sums[i - 1], weight) : weight);
    }
    const Expr *total = sums[ranking->count - 1];
    Statement if_any = {.kind = STATEMENT_IF,
                        .value = make_binary(arena, OPERATOR_GREATER, total, zero)};
    Block *drawing = total->low > 0 ? entry : &if_any.then;
    const Expr *last =
        make_binary(arena, OPERATOR_SUBTRACT, total, make_integer(arena, 1, zero->span));
    Local *draw = add_let(ranking->site, drawing, "draw",
                          call_builtin(arena, EXPR_RANDOM, zero, last), (Span){0});
    draw->used = ranking->count > 1;
    if (ranking->count < ranking->branch_count) {
        choose_if(ranking, drawing, NULL, ranking->count - 1);
    }
    for (size_t i = ranking->count - 1; i-- > 0;) {
        const Expr *drawn = make_local_read(arena, draw, zero->span);
        choose_if(ranking, drawing, make_binary(arena, OPERATOR_LESS, drawn, sums[i]), i);
    }
    if (drawing != entry) {
        add_statement(ranking->site, entry, if_any);
    }
}

static const Expr *beats(Arena *arena, const Expr *score, const Expr *best)
{
    if (score->type->kind != TYPE_FLOAT) {
        return make_binary(arena, OPERATOR_GREATER, score, best);
    }
    /* NaN loses to any number. */
    const Expr *is_number = make_binary(arena, OPERATOR_EQUAL, score, score);
    const Expr *not_lower = make_not(arena, make_binary(arena, OPERATOR_LESS_EQUAL, score, best));
    return is_number->low == 1 ? not_lower : make_both(arena, is_number, not_lower);
}

static void lower_scores(const Ranking *ranking)
{
    const Site *site = ranking->site;
    Arena *arena = ranking->arena;
    Block *entry = &ranking->choice->entry;
    const Expr *best = NULL;
    const Expr *none_yet = NULL; /* no branch so far is eligible; NULL once one surely is */
    for (size_t i = 0; i < ranking->count; i++) {
        const Expr *rank = ranking->ranks[i];
        const Expr *eligible = ranking->branches[i]->condition;
        const Expr *zero = make_constant(arena, calculation_type(as_number(rank->type)->kind),
                                         (Value){0}, rank->span);
        const bool is_last = i + 1 == ranking->count;
        eligible = eligible != NULL ? evaluate_once(site, entry, "eligible", eligible) : NULL;
        const Expr *score = make_either(arena, eligible, rank, zero);
        if (ranking->count > 1) {
            score = evaluate_once(site, entry, "score", score);
        } else if (score->draws) {
            add_let(site, entry, "score", score, (Span){0});
        }
        const Expr *wins = i > 0 ? beats(arena, score, best) : NULL;
        wins = none_yet != NULL ? make_binary(arena, OPERATOR_OR, none_yet, wins) : wins;
        wins = make_both(arena, eligible, wins);
        wins = wins != NULL && !is_last ? evaluate_once(site, entry, "wins", wins) : wins;
        choose_if(ranking, entry, wins, i);
        if (is_last) {
            break;
        }
        best = i > 0 ? evaluate_once(site, entry, "best", make_either(arena, wins, score, best))
                     : score;
        none_yet = eligible == NULL || (i > 0 && none_yet == NULL)
                       ? NULL
                       : evaluate_once(site, entry, "none_yet",
                                       make_both(arena, none_yet, make_not(arena, eligible)));
    }
}

static void rank_branches(const Site *site, StateDraft *choice, const Item *item,
                          Transition **branches)
{
    enum { WEIGHT_OF_A_BRANCH = 24 }; /* about what its lowering adds */
    Arena *arena = site->builder->arena;
    const size_t count = item->branches.count;
    const bool has_else = item->branches.items[count - 1].rank == NULL;
    const RankKind kind = item->branches.items[0].rank_kind;
    Ranking ranking = {.site = site,
                       .arena = arena,
                       .choice = &choice->state,
                       .branches = branches,
                       .branch_count = count,
                       .ranks = NEW_ARRAY(&site->builder->scratch, const Expr *, count),
                       .count = count - has_else};
    if (!check_ranks(&ranking, item) ||
        !spend_weight(site, item->head, count * WEIGHT_OF_A_BRANCH)) {
        return;
    }
    if (!has_else && !has_sure_branch(&ranking, kind)) {
        refuse(site, item->head, "it may be that no branch of '%s' is eligible", item->name.text);
        advise(site, "a choice must always lead somewhere; add 'else -> State;'");
        return;
    }
    ranking.chosen = share_var(site, choice, count - 1);
    (kind == RANK_WEIGHT ? lower_weights : lower_scores)(&ranking);
    choose_if(&ranking, &choice->state.exit, NULL, count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        branches[i]->guard = make_binary(arena, OPERATOR_EQUAL,
                                         make_field_read(arena, ranking.chosen, branches[i]->rank),
                                         number_of(&ranking, i));
    }
    branches[count - 1]->guard = NULL;
}

void check_choice(const Site *site, StateDraft *choice, const Item *item, Transition **branches)
{
    if (item->branches.items[0].rank != NULL) {
        rank_branches(site, choice, item, branches);
        return;
    }
    for (size_t i = 0; i < item->branches.count; i++) {
        const BranchNode *branch = &item->branches.items[i];
        if (branch->targets.count == 0) {
            refuse(site, branch->span, "every branch of a choice needs a target");
        }
        if (i + 1 == item->branches.count && branch->guard != NULL) {
            refuse(site, branch->guard->span, "the last branch of a choice cannot have a guard");
            advise(site, "a choice must always lead somewhere; add 'else -> State;'");
        }
    }
}
