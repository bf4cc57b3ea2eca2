fsmc_libfsmc_a_SOURCES += \
	%D%/answers.c %D%/answers.h \
	%D%/decode.c %D%/decode.h \
	%D%/log.c %D%/log.h \
	%D%/replay.c %D%/replay.h \
	%D%/transcript.c %D%/transcript.h
