fsmc_libfsmc_a_SOURCES += \
	%D%/configurations.c %D%/configurations.h \
	%D%/crowd.c %D%/crowd.h \
	%D%/fuse.c %D%/fuse.h \
	%D%/lanes.c %D%/lanes.h \
	%D%/lower_expr.c %D%/lowering.h \
	%D%/quiet.c %D%/quiet.h \
	%D%/rehearsal.c %D%/rehearsal.h \
	%D%/survey.c %D%/survey.h
