fsmc_libfsmc_a_SOURCES += \
	%D%/abstraction.c \
	%D%/invariants.c \
	%D%/livelock.c \
	%D%/model_checker.c %D%/model_checker.h \
	%D%/reason.c \
	%D%/ticks.c %D%/ticks.h \
	%D%/unreachable.c \
	%D%/verdicts.c \
	%D%/verifier.c %D%/verifier.h \
	%D%/verify.c %D%/verify.h \
	%D%/walks.c \
	%D%/reduce/cone.c %D%/reduce/cone.h \
	%D%/reduce/partition.c \
	%D%/reduce/rewrite.c %D%/reduce/rewrite.h \
	%D%/reduce/settling.c \
	%D%/reduce/slice.c %D%/reduce/slice.h \
	%D%/reduce/unknown.c %D%/reduce/unknown.h \
	%D%/report/json.c \
	%D%/report/replay.c %D%/report/replay.h \
	%D%/report/report.c %D%/report/report.h \
	%D%/report/witness.c %D%/report/witness.h \
	%D%/search/chooser.c %D%/search/chooser.h \
	%D%/search/components.c %D%/search/components.h \
	%D%/search/counterexample.c %D%/search/counterexample.h \
	%D%/search/explorer.c %D%/search/explorer.h \
	%D%/search/footprint.c %D%/search/footprint.h \
	%D%/search/hooks.c \
	%D%/search/memo.c %D%/search/memo.h \
	%D%/search/search.c %D%/search/search.h \
	%D%/search/shortcuts.c %D%/search/shortcuts.h \
	%D%/search/state_vector.c %D%/search/state_vector.h \
	%D%/search/store.c %D%/search/store.h \
	%D%/search/usage.c %D%/search/usage.h \
	%D%/smt/codes.h %D%/smt/derivation.c \
	%D%/smt/expressions.c \
	%D%/smt/floats.c \
	%D%/smt/horn.c %D%/smt/horn.h \
	%D%/smt/integers.c \
	%D%/smt/moves.c \
	%D%/smt/path.c \
	%D%/smt/projection.c \
	%D%/smt/smtlib.c %D%/smt/smtlib.h \
	%D%/smt/solver.c %D%/smt/solver.h \
	%D%/smt/symbolic.h \
	%D%/smt/term.c %D%/smt/term.h \
	%D%/smt/thresholds.c %D%/smt/z3.c \
	%D%/walk/random_host.c %D%/walk/random_host.h \
	%D%/walk/shrink.c \
	%D%/walk/trace.c %D%/walk/trace.h
