fsmc_libfsmc_a_SOURCES += \
	%D%/import.c %D%/import.h \
	%D%/markdown.c %D%/markdown.h \
	%D%/options.h \
	%D%/reparse.c \
	%D%/common/base64.c %D%/common/base64.h \
	%D%/common/builder.c %D%/common/builder.h \
	%D%/common/encoding.c \
	%D%/common/markup.c %D%/common/markup.h \
	%D%/common/names.c %D%/common/names.h \
	%D%/common/phrase.c %D%/common/phrase.h \
	%D%/common/stand_ins.c %D%/common/stand_ins.h \
	%D%/common/xml.c %D%/common/xml.h \
	%D%/diagram/behaviours.c \
	%D%/diagram/code.c \
	%D%/diagram/diagram.c %D%/diagram/diagram.h \
	%D%/diagram/expression.c \
	%D%/diagram/figure.h \
	%D%/diagram/forks.c \
	%D%/diagram/label.c %D%/diagram/label.h \
	%D%/diagram/naming.c \
	%D%/diagram/outline.c %D%/diagram/outline.h \
	%D%/diagram/outline_scan.c \
	%D%/diagram/own.c \
	%D%/diagram/runaways.c \
	%D%/diagram/structure.c \
	%D%/diagram/transitions.c \
	%D%/diagram/translate.c \
	%D%/diagram/translation.h \
	%D%/drawio/drawio.h \
	%D%/drawio/pages.c \
	%D%/drawio/shapes.c \
	%D%/drawio/statesmith.c \
	%D%/mermaid/grammar.y \
	%D%/mermaid/mermaid.c %D%/mermaid/mermaid.h \
	%D%/mermaid/scanner.l \
	%D%/plantuml/grammar.y \
	%D%/plantuml/plantuml.c %D%/plantuml/plantuml.h \
	%D%/plantuml/scanner.l \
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
	%D%/scxml/survey.c \
	%D%/statesmith/handlers.c \
	%D%/statesmith/history.c \
	%D%/statesmith/labels.c \
	%D%/statesmith/pattern.c %D%/statesmith/pattern.h \
	%D%/statesmith/settings.c \
	%D%/statesmith/statesmith.h \
	%D%/statesmith/triggers.c \
	%D%/statesmith/variables.c \
	%D%/statesmith/vertices.c

## BUILT_SOURCES would not cover 'make fsmc/fsmc'.
%D%/mermaid/mermaid.$(OBJEXT) %D%/mermaid/scanner.$(OBJEXT): %D%/mermaid/grammar.h
%D%/plantuml/plantuml.$(OBJEXT) %D%/plantuml/scanner.$(OBJEXT): %D%/plantuml/grammar.h

SCRIPT_TESTS += tests/import/cases.sh tests/import/import_test.py tests/import/losses_test.py
EXTRA_DIST += tests/import/cases
SCRIPT_TESTS += tests/import/diagrams_test.py tests/import/diagram_limits_test.py \
	tests/import/round_trip_test.py tests/import/statesmith_test.py
EXTRA_DIST += tests/import/importing.py tests/import/samples.py

## make would otherwise try to build the folder cases/ from cases.sh, whenever that is newer.
%: %.sh
