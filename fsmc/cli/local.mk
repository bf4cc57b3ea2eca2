bin_PROGRAMS += fsmc/fsmc
fsmc_fsmc_SOURCES = %D%/main.c
fsmc_fsmc_LDADD = $(COMPILER_LIBS)

fsmc_libfsmc_a_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/command.c %D%/command.h \
	%D%/commands.c %D%/commands.h \
	%D%/help.c %D%/help.h \
	%D%/load.c %D%/load.h
