/* The spelling and the precedence of each operator. */
#include "syntax/tree.h"

const char caret_name[] = "<caret>";

static const struct {
    const char *spelling;
    int precedence;
} operators[] = {
    [OPERATOR_NONE] = {"", 0},
    [OPERATOR_NEGATE] = {"-", 11},
    [OPERATOR_NOT] = {"!", 11},
    [OPERATOR_COMPLEMENT] = {"~", 11},
    [OPERATOR_MULTIPLY] = {"*", 10},
    [OPERATOR_DIVIDE] = {"/", 10},
    [OPERATOR_REMAINDER] = {"%", 10},
    [OPERATOR_ADD] = {"+", 9},
    [OPERATOR_SUBTRACT] = {"-", 9},
    [OPERATOR_SHIFT_LEFT] = {"<<", 8},
    [OPERATOR_SHIFT_RIGHT] = {">>", 8},
    [OPERATOR_LESS] = {"<", 7},
    [OPERATOR_LESS_EQUAL] = {"<=", 7},
    [OPERATOR_GREATER] = {">", 7},
    [OPERATOR_GREATER_EQUAL] = {">=", 7},
    [OPERATOR_EQUAL] = {"==", 6},
    [OPERATOR_NOT_EQUAL] = {"!=", 6},
    [OPERATOR_BIT_AND] = {"&", 5},
    [OPERATOR_BIT_XOR] = {"^", 4},
    [OPERATOR_BIT_OR] = {"|", 3},
    [OPERATOR_AND] = {"&&", 2},
    [OPERATOR_OR] = {"||", 1},
};

const char *operator_spelling(Operator op)
{
    return operators[op].spelling;
}

int operator_precedence(Operator op)
{
    return operators[op].precedence;
}
