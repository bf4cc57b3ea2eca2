fsmc_libfsmc_a_SOURCES += %D%/compile.c %D%/compile.h %D%/name_budget.c %D%/name_budget.h

UNIT_TESTS += tests/unit/compile_test
