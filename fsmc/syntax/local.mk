fsmc_libfsmc_a_SOURCES += \
	%D%/characters.c %D%/characters.h \
	%D%/grammar.y \
	%D%/nodes.c %D%/nodes.h \
	%D%/number.c %D%/number.h \
	%D%/parse.c %D%/parse.h \
	%D%/parser.c %D%/parser.h \
	%D%/print.c %D%/print.h \
	%D%/scan.c %D%/scan.h \
	%D%/scanner.l \
	%D%/token.c %D%/token.h \
	%D%/tree.c %D%/tree.h

## BUILT_SOURCES would not cover 'make fsmc/fsmc'.
$(addprefix %D%/,$(addsuffix .$(OBJEXT),characters parse parser scan scanner token)): %D%/grammar.h

UNIT_TESTS += tests/unit/parse_test
