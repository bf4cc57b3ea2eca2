fsmc_libfsmc_a_SOURCES += \
	%D%/checker.c %D%/checker.h \
	%D%/checks.c %D%/checks.h \
	%D%/counters.c \
	%D%/data.c \
	%D%/dither.c \
	%D%/guards.c \
	%D%/hidden.c \
	%D%/history.c \
	%D%/interference.c \
	%D%/logic.c %D%/logic.h \
	%D%/loops.c \
	%D%/races.c \
	%D%/reach.c \
	%D%/regions.c \
	%D%/signals.c \
	%D%/terms.c %D%/terms.h

SCRIPT_TESTS += tests/cli/warnings.sh
