fsmc_libfsmc_a_SOURCES += \
	%D%/clock.c %D%/clock.h \
	%D%/files.c %D%/files.h \
	%D%/folders.c %D%/folders.h \
	%D%/interrupts.h \
	%D%/output.c %D%/output.h \
	%D%/path.c %D%/path.h \
	%D%/process.c %D%/process.h \
	%D%/server.c %D%/server.h \
	%D%/streams.c %D%/streams.h \
	%D%/uri.c %D%/uri.h \
	%D%/terminal.h \
	%D%/watch.c %D%/watch.h

UNIT_TESTS += tests/unit/process_test

## Each system has its own source for these headers, and for interrupts.h and terminal.h.
fsmc_libfsmc_a_SOURCES += %D%/child.h %D%/system.h
if WINDOWS
fsmc_libfsmc_a_SOURCES += \
	%D%/windows/child.c %D%/windows/interrupts.c %D%/windows/system.c %D%/windows/terminal.c \
	%D%/windows/win32.c %D%/windows/win32.h
PROGRAM_RESOURCES = %D%/windows/manifest.$(OBJEXT)
## The compiler recurses, within limits that suit the usual 8 MiB of other systems.
fsmc_fsmc_LDFLAGS = -Wl,--stack,8388608
else
fsmc_libfsmc_a_SOURCES += \
	%D%/posix/child.c %D%/posix/interrupts.c %D%/posix/system.c %D%/posix/terminal.c
endif

EXTRA_DIST += %D%/windows/fsmc.manifest
CLEANFILES += $(PROGRAM_RESOURCES)

## Windows looks for a program's manifest in resource 1 of type 24.
%D%/windows/manifest.$(OBJEXT): %D%/windows/fsmc.manifest
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo '1 24 "$<"' | $(WINDRES) -J rc -O coff -o $@
