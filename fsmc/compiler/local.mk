fsmc_libfsmc_a_SOURCES += %D%/compile.c %D%/compile.h

UNIT_TESTS += tests/unit/compile_test
