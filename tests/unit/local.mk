if HAVE_CHECK
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)

check_LIBRARIES += %D%/libunit.a
tests_unit_libunit_a_SOURCES = %D%/unit.c %D%/unit.h
endif

## The default, so that a unit test needs no line but its name. Other programs set their own.
LDADD = %D%/libunit.a $(COMPILER_LIBS) $(CHECK_LIBS)
