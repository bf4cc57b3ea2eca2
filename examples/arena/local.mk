## fsm-arena. In the build tree it finds its files in arena-data, beside it.
arenadatadir = $(pkgdatadir)/arena
arenaplugindir = $(pkglibdir)/arena

ARENA_MACHINES = \
	%D%/stealth/autopilot %D%/stealth/barracks %D%/stealth/bot %D%/stealth/guard \
	%D%/stealth/intruder %D%/stealth/item %D%/stealth/soldier \
	%D%/reef/hero %D%/reef/predator %D%/reef/prey %D%/reef/spawner
ARENA_PLUGIN_MACHINES = %D%/yard/ball %D%/yard/bee %D%/yard/puppy
MACHINES += $(ARENA_MACHINES) $(ARENA_PLUGIN_MACHINES)
ARENA_IMPORTS = %D%/world/body.fsm %D%/stealth/combat.fsm %D%/reef/rocks.fsm
EXTRA_DIST += $(ARENA_IMPORTS)
%D%/%: FSMFLAGS = --reflect --trace

## With contraction off, a seed gives the same game wherever the maths library agrees.
ARENA_CPPFLAGS = -I$(srcdir)/%D% $(filter-out -D_XOPEN_SOURCE%,$(NCURSES_CFLAGS)) \
	-DARENA_BINDIR='"$(bindir)"' \
	-DARENA_DATADIR='"$(arenadatadir)"' -DARENA_PLUGINDIR='"$(arenaplugindir)"'
%D%/%.$(OBJEXT): private AM_CPPFLAGS += $(ARENA_CPPFLAGS)
%D%/%.$(OBJEXT): private AM_CFLAGS += -ffp-contract=off $(PIC_CFLAGS)

## All but main() and the terminal, so that tests can link it.
noinst_LIBRARIES += %D%/libarena.a
examples_arena_libarena_a_SOURCES = \
	%D%/world/agent.c %D%/world/agent.h %D%/world/astar.c %D%/world/astar.h \
	%D%/world/create.c %D%/world/create.h %D%/world/grid.c %D%/world/grid.h %D%/world/kind.h \
	%D%/world/level.c %D%/world/level.h %D%/world/noise.c %D%/world/noise.h \
	%D%/world/paths.c %D%/world/paths.h %D%/world/plugin.h \
	%D%/world/support.c %D%/world/support.h \
	%D%/world/terrain.c %D%/world/terrain.h %D%/world/values.c %D%/world/values.h \
	%D%/world/vec.h %D%/world/world.c %D%/world/world.h \
	%D%/stealth/defenders.c %D%/stealth/items.c %D%/stealth/kinds.h %D%/stealth/places.c \
	%D%/stealth/player.c %D%/stealth/stealth.c %D%/stealth/stealth.h %D%/stealth/weapons.c \
	%D%/reef/fish.c %D%/reef/reef.c %D%/reef/reef.h \
	%D%/yard/yard.c %D%/yard/yard.h \
	%D%/host/files.c %D%/host/files.h %D%/host/folders.c %D%/host/folders.h \
	%D%/host/game.c %D%/host/game.h %D%/host/options.c %D%/host/options.h \
	%D%/host/plugins.c %D%/host/plugins.h %D%/host/run.c %D%/host/run.h \
	%D%/host/savegame.c %D%/host/savegame.h %D%/host/summary.c %D%/host/summary.h \
	%D%/editor/changes.c %D%/editor/changes.h %D%/editor/editor.c %D%/editor/editor.h \
	%D%/editor/splices.c %D%/editor/splices.h \
	%D%/host/rebuild.c %D%/host/rebuild.h %D%/host/revision.c %D%/host/revision.h \
	%D%/host/watch.c %D%/host/watch.h \
	%D%/view/record.c %D%/view/record.h
nodist_examples_arena_libarena_a_SOURCES = $(ARENA_MACHINES:=.c)
ARENA_HEADERS_MADE = $(ARENA_MACHINES:=.h)
$(examples_arena_libarena_a_OBJECTS): | $(ARENA_HEADERS_MADE)

## Plugins call into the program, so it exports its symbols.
ARENA_LIBS = %D%/libarena.a runtime/libfsmrt.a $(DL_LIBS)
ARENA_EXPORT = -rdynamic

bin_PROGRAMS += %D%/fsm-arena
examples_arena_fsm_arena_SOURCES = %D%/host/main.c %D%/view/terminal.h
examples_arena_fsm_arena_LDADD = $(ARENA_LIBS) $(NCURSES_LIBS)
examples_arena_fsm_arena_LDFLAGS = $(ARENA_EXPORT)
if HAVE_NCURSES
examples_arena_fsm_arena_SOURCES += \
	%D%/view/camera.c %D%/view/camera.h %D%/view/canvas.c %D%/view/canvas.h %D%/view/panel.c \
	%D%/view/picture.c %D%/view/picture.h %D%/view/scenery.c %D%/view/terminal.c \
	%D%/view/bars.c %D%/view/bars.h %D%/view/editing.c %D%/view/editing.h \
	%D%/view/properties.c %D%/view/properties.h %D%/view/notice.c %D%/view/notice.h
endif

arenaplugin_PROGRAMS = %D%/yard/ball.so %D%/yard/bee.so %D%/yard/puppy.so
examples_arena_yard_ball_so_SOURCES = %D%/yard/ball_plugin.c
examples_arena_yard_bee_so_SOURCES = %D%/yard/bee_plugin.c
examples_arena_yard_puppy_so_SOURCES = %D%/yard/puppy_plugin.c
nodist_examples_arena_yard_ball_so_SOURCES = %D%/yard/ball.c
nodist_examples_arena_yard_bee_so_SOURCES = %D%/yard/bee.c
nodist_examples_arena_yard_puppy_so_SOURCES = %D%/yard/puppy.c
examples_arena_yard_ball_so_LDADD = runtime/libfsmrt.a
examples_arena_yard_bee_so_LDADD = runtime/libfsmrt.a
examples_arena_yard_puppy_so_LDADD = runtime/libfsmrt.a
%D%/yard/%.so: private AM_LDFLAGS += $(PLUGIN_LDFLAGS)
%D%/yard/ball_plugin.$(OBJEXT): %D%/yard/ball.h
%D%/yard/bee_plugin.$(OBJEXT): %D%/yard/bee.h
%D%/yard/puppy_plugin.$(OBJEXT): %D%/yard/puppy.h

dist_arenadata_DATA = \
	%D%/stealth/stealth.map %D%/reef/reef.map %D%/yard/yard.map \
	%D%/view/replay-head.html %D%/view/replay.css \
	%D%/view/figures.js %D%/view/stage.js %D%/view/mind.js %D%/view/player.js \
	$(SHARED_PAGE_FILES)

arenadata_DATA = $(ARENA_MACHINES:=.json) $(ARENA_PLUGIN_MACHINES:=.json)
if HAVE_DOT
arenadata_DATA += $(ARENA_MACHINES:=.svg) $(ARENA_PLUGIN_MACHINES:=.svg)
endif
CLEANFILES += $(arenadata_DATA)

%D%/%.json: %D%/%.fsm %D%/%.h
	$(AM_V_GEN)$(FSMC) draw -o $@ $<

%D%/%.svg: %D%/%.fsm %D%/%.h
	$(AM_V_GEN)$(FSMC) draw --no-actions -o $@ $<

## What a plugin is built against. In the build tree, a link to the source stands for it.
arenaworlddir = $(arenadatadir)/arena-source/world
arenastealthdir = $(arenadatadir)/arena-source/stealth
arenareefdir = $(arenadatadir)/arena-source/reef
arenayarddir = $(arenadatadir)/arena-source/yard
ARENA_INTERFACE = $(filter %.h,$(examples_arena_libarena_a_SOURCES)) $(ARENA_IMPORTS) \
	$(ARENA_MACHINES:=.fsm) $(ARENA_PLUGIN_MACHINES:=.fsm)
arenaworld_DATA = $(filter %D%/world/%,$(ARENA_INTERFACE))
arenastealth_DATA = $(filter %D%/stealth/%,$(ARENA_INTERFACE))
arenareef_DATA = $(filter %D%/reef/%,$(ARENA_INTERFACE))
arenayard_DATA = $(filter %D%/yard/%,$(ARENA_INTERFACE))

ARENA_DATA_STAMP = %D%/arena-data/stamp
$(ARENA_DATA_STAMP): $(dist_arenadata_DATA) $(arenadata_DATA) $(arenaplugin_PROGRAMS)
	$(AM_V_GEN)rm -rf $(@D) && $(MKDIR_P) $(@D) && cp $^ $(@D) && \
	    ln -s '$(abs_srcdir)/%D%' $(@D)/arena-source && touch $@
all-local: $(ARENA_DATA_STAMP)
CLEANFILES += %D%/arena-data/* $(ARENA_PAGES)

ARENA_PAGES = %D%/stealth.html %D%/reef.html %D%/yard.html
DEMOS += demo-arena
.PHONY: demo-arena
demo-arena: %D%/fsm-arena$(EXEEXT) $(ARENA_DATA_STAMP)
	@for page in $(ARENA_PAGES); do \
	    scene=$$(basename $$page .html); \
	    echo "== fsm-arena $$scene --headless --record $$scene.html"; \
	    %D%/fsm-arena $$scene --headless --record $$page || exit; \
	    echo "Replay it in a browser: $(abs_builddir)/$$page"; echo; \
	done
	@echo "Watch a scene live: $(abs_builddir)/%D%/fsm-arena stealth"
