## Each example is a folder with a machine of the same name, a host in main.c, and scripts.
EXAMPLES = vending soldier button modem stack boss harvester school
EXAMPLE_STEMS = $(foreach name,$(EXAMPLES),%D%/$(name)/$(name))

MACHINES += $(EXAMPLE_STEMS)
noinst_PROGRAMS += %D%/vending/vending %D%/soldier/soldier %D%/button/button %D%/modem/modem \
	%D%/stack/stack %D%/boss/boss %D%/harvester/harvester %D%/school/school

%C%_vending_vending_SOURCES = %D%/vending/main.c
nodist_%C%_vending_vending_SOURCES = %D%/vending/vending.c
%C%_vending_vending_LDADD = runtime/libfsmrt.a
%D%/vending/main.$(OBJEXT): %D%/vending/vending.h

%C%_soldier_soldier_SOURCES = %D%/soldier/main.c
nodist_%C%_soldier_soldier_SOURCES = %D%/soldier/soldier.c
%C%_soldier_soldier_LDADD = runtime/libfsmrt.a
%D%/soldier/main.$(OBJEXT): %D%/soldier/soldier.h

%C%_button_button_SOURCES = %D%/button/main.c %D%/button/keys.h
nodist_%C%_button_button_SOURCES = %D%/button/button.c
%C%_button_button_LDADD = runtime/libfsmrt.a
%D%/button/main.$(OBJEXT): %D%/button/button.h
%D%/button/button.$(OBJEXT): DEFS += -I$(srcdir)/%D%/button

%C%_modem_modem_SOURCES = %D%/modem/main.c
nodist_%C%_modem_modem_SOURCES = %D%/modem/modem.c
%C%_modem_modem_LDADD = runtime/libfsmrt.a
%D%/modem/main.$(OBJEXT): %D%/modem/modem.h

%C%_stack_stack_SOURCES = %D%/stack/main.c
nodist_%C%_stack_stack_SOURCES = %D%/stack/stack.c
%C%_stack_stack_LDADD = runtime/libfsmrt.a
%D%/stack/main.$(OBJEXT): %D%/stack/stack.h

%C%_boss_boss_SOURCES = %D%/boss/main.c
nodist_%C%_boss_boss_SOURCES = %D%/boss/boss.c
%C%_boss_boss_LDADD = runtime/libfsmrt.a
%D%/boss/main.$(OBJEXT): %D%/boss/boss.h
%D%/boss/boss.%: FSMFLAGS = --record

%C%_harvester_harvester_SOURCES = %D%/harvester/main.c
nodist_%C%_harvester_harvester_SOURCES = %D%/harvester/harvester.c
%C%_harvester_harvester_LDADD = runtime/libfsmrt.a
%D%/harvester/main.$(OBJEXT): %D%/harvester/harvester.h

%C%_school_school_SOURCES = %D%/school/main.c
nodist_%C%_school_school_SOURCES = %D%/school/school.c
%C%_school_school_LDADD = runtime/libfsmrt.a
%D%/school/main.$(OBJEXT): %D%/school/school.h
%D%/school/school.%: FSMFLAGS = --crowd

EXTRA_DIST += %D%/README.md %D%/school/shark.script \
	%D%/vending/sale.script %D%/vending/trouble.script %D%/vending/visit.txt \
	%D%/soldier/combat.fsm %D%/soldier/awareness.script %D%/soldier/firefight.script \
	%D%/button/gestures.script \
	%D%/modem/command.fsm %D%/modem/backoff.script %D%/modem/delivery.script \
	%D%/stack/protocol.fsm %D%/stack/framer.fsm %D%/stack/link.fsm %D%/stack/session.fsm \
	%D%/stack/framer.script %D%/stack/link.script %D%/stack/session.script %D%/stack/stack.script \
	%D%/boss/attacks.script %D%/boss/stagger.script \
	%D%/harvester/controls.fsm %D%/harvester/cylinder.fsm %D%/harvester/drive.fsm \
	%D%/harvester/gauge.fsm %D%/harvester/interlock.fsm %D%/harvester/regulator.fsm \
	%D%/harvester/unloader.fsm %D%/harvester/faults.script \
	%D%/harvester/safety.script %D%/harvester/unloading.script

SCRIPT_TESTS += tests/examples/hosts.sh tests/examples/pictures.sh \
	tests/examples/proofs.sh tests/examples/scripts.sh

## The pictures. Depending on the .dot brings in the machine's imports.
PICTURES = $(EXAMPLE_STEMS:=.svg) %D%/harvester/harvester-drum.svg %D%/vending/vending-sale.svg
CLEANFILES += $(PICTURES)
EXTRA_DIST += $(addprefix docs/images/,$(notdir $(PICTURES)))
if HAVE_DOT
check_DATA = $(PICTURES)
endif

DRAW = $(AM_V_GEN)$(FSMC) draw $(DRAWFLAGS) -o $@ $<
%D%/%.svg: %D%/%.fsm %D%/%.dot
	$(DRAW)
%D%/harvester/harvester-drum.svg: %D%/harvester/harvester.fsm %D%/harvester/harvester.dot
	$(DRAW)
%D%/vending/vending-sale.svg: %D%/vending/vending.fsm %D%/vending/vending.dot \
		%D%/vending/sale.script
	$(DRAW) --script $(srcdir)/%D%/vending/sale.script
%D%/modem/modem.svg: DRAWFLAGS = --fold-submachines --legend
%D%/stack/stack.svg: DRAWFLAGS = --no-actions
%D%/boss/boss.svg: DRAWFLAGS = --fold-submachines
%D%/harvester/harvester.svg: DRAWFLAGS = --depth 3 --no-actions
%D%/harvester/harvester-drum.svg: DRAWFLAGS = --focus Drum

## Refreshes the pictures that the manual shows.
.PHONY: images
images: $(PICTURES)
	cp $(PICTURES) $(srcdir)/docs/images/

DEMOS += demo-examples
.PHONY: demo-examples
demo-examples: $(PICTURES)
	@echo; echo '== vending'; %D%/vending/vending --echo <$(srcdir)/%D%/vending/visit.txt
	@for name in $(filter-out vending,$(EXAMPLES)); do \
		echo; echo "== $$name"; %D%/$$name/$$name || exit; \
	done
	@echo; echo 'The diagrams:'; printf '  $(abs_builddir)/%s\n' $(PICTURES)
	@echo 'To be the customer yourself: $(abs_builddir)/%D%/vending/vending'

EXTRA_DIST += %D%/reload/Makefile %D%/reload/guard.fsm %D%/reload/main.c
SCRIPT_TESTS += tests/integration/reload.sh
