dist_man_MANS += %D%/fsmc.1
dist_man_MANS += %D%/fsmrt.3

nodist_man_MANS = %D%/fsm.5
EXTRA_DIST += %D%/fsm.awk
CLEANFILES += %D%/fsm.5

%D%/fsm.5: %D%/fsm.awk docs/language.md
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(AWK) -v version=$(PACKAGE_VERSION) \
		-f $(srcdir)/%D%/fsm.awk $(srcdir)/docs/language.md >$@.tmp && mv $@.tmp $@
