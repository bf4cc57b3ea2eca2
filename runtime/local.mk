include_HEADERS += %D%/fsmrt.h %D%/fsmrt_machine.h %D%/fsmrt_math.h %D%/fsmrt_tables.h

runtime_libfsmrt_a_SOURCES += \
	%D%/fsmrt_build.h %D%/fsmrt_enter.h %D%/fsmrt_step.h %D%/fsmrt_calls.h \
	%D%/fsmrt_tiny8.c %D%/fsmrt_basic8.c %D%/fsmrt_basic16.c \
	%D%/fsmrt_full8.c %D%/fsmrt_full16.c %D%/fsmrt_full32.c \
	%D%/fsmrt_machine.c \
	%D%/fsmrt_queue.c

## Optional parts: a program that calls none of them links none.
include_HEADERS += %D%/fsmrt_pool.h %D%/fsmrt_reflect.h %D%/fsmrt_reflection.h %D%/fsmrt_save.h
runtime_libfsmrt_a_SOURCES += \
	%D%/fsmrt_pool.c %D%/fsmrt_reflect.c \
	%D%/fsmrt_format.h %D%/fsmrt_reader.h %D%/fsmrt_save.c %D%/fsmrt_load.c

include_HEADERS += %D%/fsmrt_crowd.h %D%/fsmrt_lanes.h \
	%D%/fsmrt_lanes_avx2.h %D%/fsmrt_lanes_avx512.h %D%/fsmrt_lanes_plain.h
