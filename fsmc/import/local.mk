fsmc_libfsmc_a_SOURCES += \
	%D%/chart.h \
	%D%/content.c \
	%D%/data.c \
	%D%/ecmascript.c \
	%D%/encoding.c %D%/encoding.h \
	%D%/events.c \
	%D%/expression.c \
	%D%/names.c %D%/names.h \
	%D%/nodes.c \
	%D%/pending.c \
	%D%/schema.c %D%/schema.h \
	%D%/scxml.c %D%/scxml.h \
	%D%/sends.c \
	%D%/stand_ins.c \
	%D%/states.c \
	%D%/survey.c \
	%D%/xml.c %D%/xml.h

SCRIPT_TESTS += tests/import/cases.sh tests/import/import_test.py
EXTRA_DIST += tests/import/cases
