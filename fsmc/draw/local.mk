fsmc_libfsmc_a_SOURCES += \
	%D%/caption.c %D%/caption.h \
	%D%/chart.c %D%/chart.h \
	%D%/dot.c \
	%D%/dot_text.c %D%/dot_text.h \
	%D%/draw.h \
	%D%/layout.c %D%/layout.h \
	%D%/mermaid.c \
	%D%/plantuml.c \
	%D%/render.c \
	%D%/view.c

UNIT_TESTS += tests/unit/draw_test
SCRIPT_TESTS += tests/draw/awkward.py tests/draw/command.sh tests/draw/truth.py
EXTRA_DIST += tests/draw/notation.fsm tests/draw/notation.mmd tests/draw/notation.puml \
	tests/draw/random_chart.py
