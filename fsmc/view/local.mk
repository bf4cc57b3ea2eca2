fsmc_libfsmc_a_SOURCES += \
	%D%/describe.c %D%/describe.h \
	%D%/json.c %D%/json.h

## The arena's page is made of these too.
SHARED_PAGE_FILES = \
	%D%/page/shared.css %D%/page/dom.js %D%/page/trace.js %D%/page/diagram.js %D%/page/timeline.js
