fsmc_libfsmc_a_SOURCES += \
	%D%/builder.h \
	%D%/code.c \
	%D%/interpreter.c %D%/interpreter.h \
	%D%/layout.c \
	%D%/log_layout.c %D%/log_layout.h \
	%D%/reflection.c %D%/reflection.h \
	%D%/tables.c %D%/tables.h
