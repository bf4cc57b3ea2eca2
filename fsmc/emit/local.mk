fsmc_libfsmc_a_SOURCES += \
	%D%/arithmetic.c %D%/arithmetic.h \
	%D%/callbacks.c \
	%D%/configuration.c %D%/configuration.h \
	%D%/crowd.c %D%/crowd.h %D%/crowd_pass.c \
	%D%/effect.c %D%/effect.h \
	%D%/emit.c %D%/emit.h \
	%D%/expression.c %D%/expression.h \
	%D%/fused.h %D%/fused_calls.c %D%/fused_jump.c %D%/fused_steps.c \
	%D%/generic.c \
	%D%/header.c \
	%D%/instance.c %D%/instance.h \
	%D%/interface.c \
	%D%/names.c \
	%D%/reflect.c \
	%D%/rows.c \
	%D%/sections.h \
	%D%/writer.c %D%/writer.h
