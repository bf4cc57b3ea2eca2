fsmc_libfsmc_a_SOURCES += \
	%D%/anchors.c %D%/anchors.h \
	%D%/caption.c %D%/caption.h \
	%D%/chart.c %D%/chart.h \
	%D%/dot.c \
	%D%/dot_text.c %D%/dot_text.h \
	%D%/draw.h \
	%D%/mermaid.c \
	%D%/plantuml.c \
	%D%/render.c
