## The sources that include the header that bison writes.
GRAMMAR_USERS = \
	%D%/braces.c %D%/characters.c %D%/fault.c %D%/habits.c %D%/parse.c %D%/parser.c \
	%D%/recover.c %D%/scan.c %D%/token.c %D%/typos.c %D%/wording.c

fsmc_libfsmc_a_SOURCES += $(GRAMMAR_USERS) %D%/grammar.y %D%/scanner.l \
	%D%/characters.h %D%/fault.h %D%/parse.h %D%/parser.h %D%/recover.h %D%/scan.h %D%/token.h \
	%D%/nodes.c %D%/nodes.h \
	%D%/number.c %D%/number.h \
	%D%/print.c %D%/print.h \
	%D%/tree.c %D%/tree.h

## BUILT_SOURCES would not cover 'make fsmc/fsmc'.
$(GRAMMAR_USERS:.c=.$(OBJEXT)) %D%/scanner.$(OBJEXT): %D%/grammar.h

UNIT_TESTS += tests/unit/parse_test
