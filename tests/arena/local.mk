%D%/%.$(OBJEXT): private AM_CPPFLAGS += -I$(srcdir)/examples/arena

UNIT_TESTS += %D%/world_test %D%/stealth_test %D%/reef_test %D%/yard_test
STAGE = %D%/stage.c %D%/stage.h
%C%_world_test_SOURCES = %D%/world_test.c $(STAGE)
%C%_stealth_test_SOURCES = %D%/stealth_test.c $(STAGE)
%C%_reef_test_SOURCES = %D%/reef_test.c $(STAGE)
%C%_yard_test_SOURCES = %D%/yard_test.c $(STAGE)
%C%_world_test_LDADD = $(ARENA_LIBS) $(LDADD)
%C%_stealth_test_LDADD = $(ARENA_LIBS) $(LDADD)
%C%_reef_test_LDADD = $(ARENA_LIBS) $(LDADD)
%C%_yard_test_LDADD = $(ARENA_LIBS) $(LDADD)
%C%_yard_test_LDFLAGS = $(ARENA_EXPORT)

SCRIPT_TESTS += %D%/command.sh %D%/machines.sh %D%/page_test.py %D%/saves.sh %D%/terminal.sh
EXTRA_DIST += %D%/browser.py %D%/dead.script %D%/kept.map %D%/version-1.save
EXTRA_DIST += %D%/version-1-reef.save %D%/version-1-yard.save
SCRIPT_TESTS += %D%/installed.sh

UNIT_TESTS += %D%/editor_test
%C%_editor_test_SOURCES = %D%/editor_test.c $(STAGE)
%C%_editor_test_LDADD = $(ARENA_LIBS) $(LDADD)
SCRIPT_TESTS += %D%/editing.sh
EXTRA_DIST += %D%/tmux-lib.sh
SCRIPT_TESTS += %D%/watch.sh %D%/watch_terminal.sh
EXTRA_DIST += %D%/version-2.save
