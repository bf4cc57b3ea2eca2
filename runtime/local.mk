include_HEADERS += %D%/fsmrt.h %D%/fsmrt_math.h %D%/fsmrt_tables.h

runtime_libfsmrt_a_SOURCES += \
	%D%/fsmrt_build.h %D%/fsmrt_enter.h %D%/fsmrt_step.h %D%/fsmrt_calls.h \
	%D%/fsmrt_tiny8.c %D%/fsmrt_basic8.c %D%/fsmrt_basic16.c \
	%D%/fsmrt_full8.c %D%/fsmrt_full16.c %D%/fsmrt_full32.c \
	%D%/fsmrt_machine.c \
	%D%/fsmrt_queue.c
