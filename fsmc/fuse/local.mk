fsmc_libfsmc_a_SOURCES += \
	%D%/fuse.c %D%/fuse.h \
	%D%/rehearsal.c %D%/rehearsal.h \
	%D%/survey.c %D%/survey.h
