fsmc_libfsmc_a_SOURCES += \
	%D%/call.c \
	%D%/completion.c \
	%D%/describe.c %D%/describe.h \
	%D%/features.h \
	%D%/formatting.c \
	%D%/frames.c %D%/frames.h \
	%D%/navigation.c \
	%D%/occurrences.c %D%/occurrences.h \
	%D%/outline.c \
	%D%/positions.c %D%/positions.h \
	%D%/problems.c \
	%D%/rename.c \
	%D%/rpc.c %D%/rpc.h \
	%D%/server.c %D%/server.h \
	%D%/synchronize.c \
	%D%/unit.c %D%/unit.h \
	%D%/workspace.c %D%/workspace.h

%D%/occurrences.$(OBJEXT) %D%/workspace.$(OBJEXT): fsmc/syntax/grammar.h

UNIT_TESTS += tests/unit/uri_test
SCRIPT_TESTS += tests/lsp/diagnostics_test.py tests/lsp/names_test.py tests/lsp/protocol_test.py \
	tests/lsp/writing_test.py tests/lsp/library_test.sh tests/lsp/neovim_test.sh
EXTRA_DIST += tests/lsp/client.py tests/lsp/session.py tests/lsp/neovim.lua \
	tests/lsp/protocol_library.js package.json package-lock.json
SCRIPT_TESTS += tests/editors/viewer_test.sh
EXTRA_DIST += tests/editors/viewer_test.js
