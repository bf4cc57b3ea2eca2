fsmc_libfsmc_a_SOURCES += \
	%D%/describe.c %D%/describe.h \
	%D%/detail.c %D%/detail.h \
	%D%/export.h %D%/page.c %D%/perfetto.c \
	%D%/history.c %D%/history.h \
	%D%/json.c %D%/json.h \
	%D%/series.c %D%/series.h \
	%D%/service.c %D%/service.h \
	%D%/session.c %D%/session.h \
	%D%/status.c %D%/status.h \
	%D%/trace.c %D%/trace.h

## The arena's page is made of these too.
SHARED_PAGE_FILES = \
	%D%/page/shared.css %D%/page/dom.js %D%/page/trace.js %D%/page/overview.js \
	%D%/page/diagram.js %D%/page/timeline.js
PAGE_FILES = \
	%D%/page/viewer.html $(SHARED_PAGE_FILES) %D%/page/viewer.css %D%/page/source.js \
	%D%/page/steps.js %D%/page/why.js %D%/page/subject.js %D%/page/watches.js \
	%D%/page/controls.js %D%/page/viewer.js
EXTRA_DIST += $(PAGE_FILES)
nodist_fsmc_libfsmc_a_SOURCES += %D%/embedded.c
CLEANFILES += %D%/embedded.c

%D%/embedded.c: fsmc/base/embed.sh $(PAGE_FILES) $(srcdir)/%D%/local.mk
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(SHELL) $(srcdir)/fsmc/base/embed.sh page_files $(PAGE_FILES:%=$(srcdir)/%) >$@.tmp && \
	mv $@.tmp $@
