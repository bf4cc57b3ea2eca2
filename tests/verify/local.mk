check_PROGRAMS += %D%/compare %D%/compare_recalling %D%/follow
%C%_compare_SOURCES = %D%/compare.c %D%/exhaust.c %D%/exhaust.h %D%/read_machine.h
%C%_compare_LDADD = $(COMPILER_LIBS)
%C%_compare_recalling_SOURCES = $(%C%_compare_SOURCES) %D%/total_memo.c
%C%_compare_recalling_LDADD = $(COMPILER_LIBS)

%C%_follow_SOURCES = %D%/follow.c %D%/read_machine.h
%C%_follow_LDADD = $(COMPILER_LIBS)

UNIT_TESTS += %D%/memo_test

SCRIPT_TESTS += %D%/cases_test.sh %D%/command_test.sh %D%/influence_test.sh %D%/random_test.py
SCRIPT_TESTS += %D%/encoding_test.py %D%/solver_test.sh %D%/terminal_test.py
EXTRA_DIST += %D%/cases %D%/influence %D%/small_machine.py
