fsmc_libfsmc_a_SOURCES += \
	%D%/clock.c %D%/clock.h \
	%D%/files.c %D%/files.h \
	%D%/folders.c %D%/folders.h \
	%D%/interrupts.c %D%/interrupts.h \
	%D%/output.c %D%/output.h \
	%D%/path.c %D%/path.h \
	%D%/process.c %D%/process.h \
	%D%/server.c %D%/server.h \
	%D%/streams.c %D%/streams.h \
	%D%/terminal.c %D%/terminal.h \
	%D%/uri.c %D%/uri.h \
	%D%/watch.c %D%/watch.h

UNIT_TESTS += tests/unit/process_test
