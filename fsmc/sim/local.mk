fsmc_libfsmc_a_SOURCES += \
	%D%/coverage.c %D%/coverage.h \
	%D%/explain.c %D%/explain.h \
	%D%/failures.c %D%/failures.h \
	%D%/instance.c %D%/instance.h \
	%D%/json.c %D%/json.h \
	%D%/narrator.c %D%/narrator.h \
	%D%/player.c %D%/player.h \
	%D%/script.c %D%/script.h \
	%D%/text.c %D%/text.h

UNIT_TESTS += tests/unit/player_test
