bin_PROGRAMS += fsmc/fsmc
fsmc_fsmc_SOURCES = %D%/main.c
fsmc_fsmc_LDADD = $(PROGRAM_RESOURCES) $(COMPILER_LIBS)

fsmc_libfsmc_a_SOURCES += \
	%D%/arguments.c %D%/arguments.h \
	%D%/build.c \
	%D%/check.c \
	%D%/command.c %D%/command.h \
	%D%/commands.c %D%/commands.h \
	%D%/depfile.c %D%/depfile.h \
	%D%/draw.c \
	%D%/editor.c %D%/editor.h \
	%D%/excerpt.c %D%/excerpt.h \
	%D%/fmt.c \
	%D%/folder.c %D%/folder.h \
	%D%/help.c %D%/help.h \
	%D%/import.c %D%/import_options.c %D%/import_options.h \
	%D%/info.c \
	%D%/lsp.c \
	%D%/messages.c %D%/messages.h \
	%D%/progress.c %D%/progress.h \
	%D%/prompt.c %D%/prompt.h \
	%D%/replace.c %D%/replace.h \
	%D%/replay.c \
	%D%/run.c \
	%D%/simulation.c %D%/simulation.h \
	%D%/verify.c \
	%D%/view.c \
	%D%/runtime.c \
	%D%/load.c %D%/load.h

RUNTIME_FILES = $(sort $(runtime_libfsmrt_a_SOURCES) $(include_HEADERS))
nodist_fsmc_libfsmc_a_SOURCES += %D%/embedded.c
CLEANFILES += %D%/embedded.c

%D%/embedded.c: fsmc/base/embed.sh $(RUNTIME_FILES) $(srcdir)/runtime/local.mk
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(SHELL) $(srcdir)/fsmc/base/embed.sh runtime_files $(RUNTIME_FILES:%=$(srcdir)/%) >$@.tmp && \
	mv $@.tmp $@

SCRIPT_TESTS += \
	tests/cli/build.sh \
	tests/cli/faults.sh \
	tests/cli/info.sh \
	tests/cli/interrupts.sh \
	tests/cli/manual.sh \
	tests/cli/replace.sh \
	tests/cli/saved-files.sh \
	tests/cli/usage.sh
