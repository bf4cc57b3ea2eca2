fsmc_libfsmc_a_SOURCES += \
	%D%/coverage.c %D%/coverage.h \
	%D%/explain.c %D%/explain.h \
	%D%/failures.c %D%/failures.h \
	%D%/instance.c %D%/instance.h \
	%D%/json.c %D%/json.h \
	%D%/narrator.c %D%/narrator.h \
	%D%/player.c %D%/player.h %D%/player_parts.h %D%/expect.c \
	%D%/host.c %D%/marks.c %D%/why.c \
	%D%/reasons.c %D%/reasons.h \
	%D%/saving.c %D%/saving.h \
	%D%/script.c %D%/script.h %D%/script_reader.h \
	%D%/script_feed.c %D%/script_files.c %D%/script_words.c \
	%D%/state.c %D%/state.h \
	%D%/text.c %D%/text.h

UNIT_TESTS += tests/unit/player_test
