fsmc_libfsmc_a_SOURCES += \
	%D%/caption.c %D%/caption.h \
	%D%/chart.c %D%/chart.h \
	%D%/dot.c \
	%D%/dot_text.c %D%/dot_text.h \
	%D%/draw.h \
	%D%/layout.c %D%/layout.h \
	%D%/mermaid.c \
	%D%/ordering.c %D%/ordering.h \
	%D%/packing.c %D%/packing.h \
	%D%/plantuml.c \
	%D%/ports.c \
	%D%/quote.c %D%/quote.h \
	%D%/ranks.c %D%/ranks.h \
	%D%/render.c \
	%D%/transitions.c \
	%D%/view.c %D%/view.h

UNIT_TESTS += tests/unit/draw_test
SCRIPT_TESTS += tests/draw/awkward.py tests/draw/command.sh tests/draw/layout_test.py \
	tests/draw/identity_test.py tests/draw/truth.py tests/draw/words_test.py
EXTRA_DIST += tests/draw/notation.fsm tests/draw/notation.mmd tests/draw/notation.puml \
	tests/draw/legibility.py tests/draw/random_chart.py
