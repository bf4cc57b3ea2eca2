fsmc_libfsmc_a_SOURCES += \
	%D%/arena.c %D%/arena.h \
	%D%/buffer.c %D%/buffer.h \
	%D%/c_names.c %D%/c_names.h \
	%D%/diagnostics.c %D%/diagnostics.h \
	%D%/embedded.h \
	%D%/macros.h \
	%D%/map.c %D%/map.h \
	%D%/source.c %D%/source.h \
	%D%/spelling.c %D%/spelling.h \
	%D%/unicode.c %D%/unicode.h

if WINDOWS
fsmc_libfsmc_a_SOURCES += %D%/convert_windows.c
else
fsmc_libfsmc_a_SOURCES += %D%/convert_iconv.c
endif

UNIT_TESTS += tests/unit/containers_test tests/unit/diagnostics_test tests/unit/source_test

EXTRA_DIST += %D%/embed.sh
