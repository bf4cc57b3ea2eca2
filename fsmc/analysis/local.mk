fsmc_libfsmc_a_SOURCES += \
	%D%/access.c %D%/access.h \
	%D%/interval.c %D%/interval.h \
	%D%/key.c %D%/key.h \
	%D%/source_text.c %D%/source_text.h \
	%D%/strip.c %D%/strip.h \
	%D%/value_text.c %D%/value_text.h \
	%D%/walk.c %D%/walk.h
