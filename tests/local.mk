## A test passes with status 0 and is skipped with 77. tests/lib.sh describes the environment.
TESTS += $(SCRIPT_TESTS)
EXTRA_DIST += $(SCRIPT_TESTS) %D%/lib.sh
SCRIPT_TESTS += %D%/lib_test.sh

## The tests need pipefail, which POSIX has had only since 2024.
SH_LOG_COMPILER = bash --posix
if HAVE_PYTHON
PY_LOG_COMPILER = $(PYTHON) -B
else
PY_LOG_COMPILER = $(SHELL) -c 'echo "python3 is not installed"; exit 77'
endif

AM_TESTS_ENVIRONMENT = \
	export srcdir='$(abs_srcdir)' builddir='$(abs_builddir)' FSMC='$(abs_builddir)/$(FSMC)' \
	FSMRT_INCLUDE='$(abs_srcdir)/runtime' FSMRT_LIB='$(abs_builddir)/runtime/libfsmrt.a' \
	CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' MAKE='$(MAKE_PROGRAM)';

## Naming $(MAKE) itself in a recipe would make 'make -n' run the tests.
MAKE_PROGRAM = $(MAKE)

## The same as TESTS, which the lists below replace and so cannot name.
ALL_TESTS = $(filter $(check_PROGRAMS),$(UNIT_TESTS)) $(SCRIPT_TESTS)

## 'make check-quick' is for use while editing, and must stay under 30 s. A test that takes more
## than two seconds or so does not belong in it. It uses every core unless given -j.
QUICK_TESTS = $(filter $(addprefix %D%/, \
	unit/% errors/% cli/% run/% examples/hosts% examples/pictures% examples/scripts% import/% \
	fmt/command% draw/command% verify/command% generated/any_machine% generated/text% \
	docs/layers% surface/complete% surface/frozen%), $(ALL_TESTS))

## What .ci/sanitize runs. The others spend their time in a browser, a cross compiler or a build
## system, or repeat at length what a shorter test makes fsmc do.
SANITIZED_TESTS = $(filter-out $(addprefix %D%/, \
	integration/% view/page% arena/page% generated/freestanding% generated/portable% \
	docs/conventions% examples/proofs%), $(ALL_TESTS))

.PHONY: check-quick
check-quick:
	@$(MAKE) $(AM_MAKEFLAGS) $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(getconf _NPROCESSORS_ONLN)) \
		check TESTS='$(QUICK_TESTS)'

## A folder in EXTRA_DIST is copied from the build tree too, where the tests leave their logs.
dist-hook:
	find $(distdir)/%D% '(' -name '*.log' -o -name '*.trs' ')' -exec rm -f {} +

include %D%/hosts/local.mk
