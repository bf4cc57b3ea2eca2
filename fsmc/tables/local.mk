fsmc_libfsmc_a_SOURCES += \
	%D%/builder.h \
	%D%/code.c \
	%D%/interpreter.c %D%/interpreter.h \
	%D%/layout.c \
	%D%/tables.c %D%/tables.h
