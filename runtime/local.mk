include_HEADERS += %D%/fsmrt.h %D%/fsmrt_machine.h %D%/fsmrt_math.h %D%/fsmrt_tables.h

## The templates that generated code specialises.
include_HEADERS += %D%/fsmrt_specialise.h \
	%D%/fsmrt_calls.h %D%/fsmrt_settle.h %D%/fsmrt_timers.h \
	%D%/fsmrt_hierarchy.h %D%/fsmrt_enter.h %D%/fsmrt_step.h

runtime_libfsmrt_a_SOURCES += %D%/fsmrt_machine.c %D%/fsmrt_full8.c

## Optional parts: a program that calls none of them links none.
include_HEADERS += %D%/fsmrt_pool.h %D%/fsmrt_reflect.h %D%/fsmrt_reflection.h %D%/fsmrt_save.h
runtime_libfsmrt_a_SOURCES += \
	%D%/fsmrt_pool.c %D%/fsmrt_reflect.c \
	%D%/fsmrt_format.h %D%/fsmrt_reader.h %D%/fsmrt_save.c %D%/fsmrt_load.c \
	%D%/fsmrt_configuration.h %D%/fsmrt_contents.h %D%/fsmrt_draft.h %D%/fsmrt_paths.h

include_HEADERS += %D%/fsmrt_crowd.h %D%/fsmrt_lanes.h \
	%D%/fsmrt_lanes_avx2.h %D%/fsmrt_lanes_avx512.h %D%/fsmrt_lanes_plain.h

## A build may name only the .c files of release 1.0, so none of those may call into these.
include_HEADERS += %D%/fsmrt_mail.h %D%/fsmrt_migrate.h
runtime_libfsmrt_a_SOURCES += %D%/fsmrt_slots.h %D%/fsmrt_mail.c %D%/fsmrt_migrate.c
include_HEADERS += %D%/fsmrt_record.h %D%/fsmrt_log.h
runtime_libfsmrt_a_SOURCES += %D%/fsmrt_record.c
