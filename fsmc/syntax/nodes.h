/* The nodes that the grammar's actions build. */
#ifndef FSMC_SYNTAX_NODES_H
#define FSMC_SYNTAX_NODES_H

#include "syntax/parser.h"

Name new_name(Parser *parser, TokenRange token);
Name new_string(Parser *parser, TokenRange token);
Code new_code(Parser *parser, TokenRange token);
Path new_path(Parser *parser, Name first);

ExprNode *new_bool(Parser *parser, bool value, Span span);
ExprNode *new_number(Parser *parser, TokenRange token);
ExprNode *new_reference(Parser *parser, Path path);
ExprNode *new_call(Parser *parser, Name name, ExprNodeList arguments, Span span);
ExprNode *new_unary(Parser *parser, Operator op, Span at, ExprNode *operand);
ExprNode *new_binary(Parser *parser, Operator op, ExprNode *left, Span at, ExprNode *right);
ExprNode *new_conditional(Parser *parser, ExprNode *condition, Span at, ExprNode *then,
                          ExprNode *otherwise);

SlotNode *new_slot(Parser *parser, SlotNode slot);
/* A bare name binds, and anything else is matched. */
PatternNode new_pattern(ExprNode *expr);

StatementNode *new_assertion(Parser *parser, TokenRange keyword, ExprNode *claim);
StatementNode *new_statement(Parser *parser, StatementNodeKind kind, Path path);
StatementNode *new_if(Parser *parser, ExprNode *condition, BlockNode then, Span span);

/* An item whose head runs from `first` to `last`. */
Item *new_item(Parser *parser, ItemKind kind, TokenRange first, TokenRange last);
/* Names the item, and extends its head over the name. */
Item *name_item(Item *item, Name name);
Item *set_trigger(Item *item, ItemKind kind, Span head);
/* Gives the item its span and its doc comment, and appends it. */
ItemList add_item(Parser *parser, ItemList list, Item *item, TokenRange range);
/* Appends a branch to an item, or to a new one for NULL. `start` is the branch or its `else`. */
Item *add_branch(Parser *parser, Item *item, BranchNode branch, TokenRange start);
/* Appends a member to an enum, or to a new one for NULL. `value` may be NULL. */
Item *add_enumerator(Parser *parser, Item *item, Name name, ExprNode *value);
ItemList make_private(ItemList events);
/* Appends the events or timers of one declaration, whose keyword and ";" go to the first and the
 * last. */
ItemList add_group(Parser *parser, ItemList list, ItemList group, TokenRange keyword,
                   TokenRange semicolon);

#endif
