## The sources that include the header that bison writes.
GRAMMAR_USERS = \
	%D%/caret.c %D%/characters.c %D%/parse.c %D%/parser.c %D%/scan.c %D%/token.c \
	%D%/format/layout.c %D%/format/tolerant.c %D%/format/writer.c \
	%D%/recovery/braces.c %D%/recovery/expected.c %D%/recovery/fault.c \
	%D%/recovery/foreign_syntax.c %D%/recovery/recover.c %D%/recovery/strays.c %D%/recovery/typos.c

fsmc_libfsmc_a_SOURCES += $(GRAMMAR_USERS) %D%/grammar.y %D%/scanner.l \
	%D%/caret.h %D%/characters.h %D%/parse.h %D%/parser.h %D%/scan.h %D%/token.h \
	%D%/nodes.c %D%/nodes.h \
	%D%/number.c %D%/number.h \
	%D%/print.c %D%/print.h \
	%D%/tree.c %D%/tree.h \
	%D%/type_names.c %D%/type_names.h \
	%D%/format/layout.h %D%/format/tolerant.h %D%/format/writer.h \
	%D%/recovery/fault.h %D%/recovery/recover.h

## BUILT_SOURCES would not cover 'make fsmc/fsmc'.
$(GRAMMAR_USERS:.c=.$(OBJEXT)) %D%/scanner.$(OBJEXT): %D%/grammar.h

UNIT_TESTS += tests/unit/parse_test tests/unit/print_test
SCRIPT_TESTS += tests/errors/cases_test.sh tests/errors/hints_test.py \
	tests/fmt/command_test.sh tests/fmt/properties_test.py \
	tests/editors/editors_test.py
EXTRA_DIST += tests/errors tests/fmt/everything.fsm tests/fmt/everything.formatted contrib/vim
