fsmc_libfsmc_a_SOURCES += \
	%D%/common/base64.c %D%/common/base64.h \
	%D%/common/builder.c %D%/common/builder.h \
	%D%/common/encoding.c \
	%D%/common/names.c %D%/common/names.h \
	%D%/common/stand_ins.c %D%/common/stand_ins.h \
	%D%/common/xml.c %D%/common/xml.h \
	%D%/scxml/chart.h \
	%D%/scxml/content.c \
	%D%/scxml/data.c \
	%D%/scxml/ecmascript.c \
	%D%/scxml/events.c \
	%D%/scxml/expression.c \
	%D%/scxml/pending.c \
	%D%/scxml/schema.c \
	%D%/scxml/scxml.c %D%/scxml/scxml.h \
	%D%/scxml/sends.c \
	%D%/scxml/stand_ins.c \
	%D%/scxml/states.c \
	%D%/scxml/survey.c

SCRIPT_TESTS += tests/import/cases.sh tests/import/import_test.py tests/import/losses_test.py
EXTRA_DIST += tests/import/cases
