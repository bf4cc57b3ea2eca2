## The sources that include the header that bison writes.
GRAMMAR_USERS = \
	%D%/braces.c %D%/characters.c %D%/fault.c %D%/habits.c %D%/layout.c %D%/parse.c \
	%D%/parser.c %D%/recover.c %D%/scan.c %D%/token.c %D%/type_names.c %D%/type_names.h \
	%D%/typos.c %D%/wording.c %D%/writer.c

fsmc_libfsmc_a_SOURCES += $(GRAMMAR_USERS) %D%/grammar.y %D%/scanner.l \
	%D%/characters.h %D%/fault.h %D%/layout.h %D%/parse.h %D%/parser.h %D%/recover.h \
	%D%/scan.h %D%/token.h %D%/writer.h \
	%D%/nodes.c %D%/nodes.h \
	%D%/number.c %D%/number.h \
	%D%/print.c %D%/print.h \
	%D%/tree.c %D%/tree.h

## BUILT_SOURCES would not cover 'make fsmc/fsmc'.
$(GRAMMAR_USERS:.c=.$(OBJEXT)) %D%/scanner.$(OBJEXT): %D%/grammar.h

UNIT_TESTS += tests/unit/parse_test tests/unit/print_test
SCRIPT_TESTS += tests/errors/cases_test.sh tests/fmt/command_test.sh tests/fmt/properties_test.py \
	tests/editors/editors_test.py
EXTRA_DIST += tests/errors tests/fmt/everything.fsm tests/fmt/everything.formatted \
	contrib/vim contrib/vscode
