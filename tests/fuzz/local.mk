FUZZ_TARGETS = %D%/editing %D%/game %D%/log %D%/lsp %D%/machine %D%/map \
	%D%/save %D%/script %D%/scxml
FUZZ_TARGETS += %D%/drawio %D%/markdown %D%/mermaid %D%/plantuml
FUZZ_LIBS = %D%/libfuzz.a $(COMPILER_LIBS)

check_LIBRARIES += %D%/libfuzz.a
%C%_libfuzz_a_SOURCES = %D%/compile.c %D%/compile.h %D%/editor.c %D%/editor.h \
	%D%/fuzz.h %D%/replay.c

check_PROGRAMS += $(FUZZ_TARGETS)
%C%_log_LDADD = $(FUZZ_LIBS)
%C%_editing_LDADD = $(FUZZ_LIBS)
%C%_lsp_LDADD = $(FUZZ_LIBS)
%C%_machine_LDADD = $(FUZZ_LIBS)
%C%_script_LDADD = $(FUZZ_LIBS)
%C%_scxml_LDADD = $(FUZZ_LIBS)
%C%_drawio_LDADD = $(FUZZ_LIBS)
%C%_markdown_LDADD = $(FUZZ_LIBS)
%C%_mermaid_LDADD = $(FUZZ_LIBS)
%C%_plantuml_LDADD = $(FUZZ_LIBS)

%C%_game_LDADD = %D%/libfuzz.a $(ARENA_LIBS)
%C%_map_LDADD = %D%/libfuzz.a $(ARENA_LIBS)
%D%/game.$(OBJEXT) %D%/map.$(OBJEXT): private AM_CPPFLAGS += $(ARENA_CPPFLAGS)

MACHINES += %D%/saver
%D%/saver.%: FSMFLAGS = --reflect
%C%_save_SOURCES = %D%/save.c
nodist_%C%_save_SOURCES = %D%/saver.c
%C%_save_LDADD = $(FUZZ_LIBS)
%D%/save.$(OBJEXT): %D%/saver.h

SCRIPT_TESTS += %D%/replay_test.sh %D%/mutation_test.py
EXTRA_DIST += %D%/run %D%/inputs

## 'make fuzz' builds the targets again in build-fuzz/, with clang, libFuzzer and the sanitizers.
FUZZ_SECONDS = 600
FUZZ_ONLY =
FUZZ_CFLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

build-fuzz/Makefile:
	$(MKDIR_P) build-fuzz
	cd build-fuzz && $(abs_srcdir)/configure --quiet CC=clang CFLAGS='$(FUZZ_CFLAGS)'

.PHONY: fuzz fuzz-targets
fuzz: fuzz-targets
	$(PYTHON) $(srcdir)/%D%/run build-fuzz $(FUZZ_SECONDS) $(FUZZ_ONLY)

fuzz-targets: build-fuzz/Makefile
	$(MAKE) $(AM_MAKEFLAGS) -C build-fuzz examples/arena/fsm-arena$(EXEEXT) %D%/saver.c
	$(MAKE) $(AM_MAKEFLAGS) -C build-fuzz LDFLAGS=-fsanitize=fuzzer $(FUZZ_TARGETS)

distclean-local: distclean-fuzz
.PHONY: distclean-fuzz
distclean-fuzz:
	rm -rf build-fuzz
