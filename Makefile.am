## One makefile for the whole tree. Each folder's local.mk adds to the lists that start here.

## $(@D) lets a source include what was generated beside its object. In a build in the source tree,
## -I would also let a header such as lsp/features.h hide the system's.
AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -iquote $(@D) -Ifsmc -I$(srcdir)/fsmc -I$(srcdir)/runtime \
	$(EXPAT_CFLAGS) $(ZLIB_CFLAGS) $(JANSSON_CFLAGS) $(UTF8PROC_CFLAGS) $(LIBEDIT_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNING_CFLAGS)
AM_YFLAGS = -d -Wall -Wno-yacc
ARFLAGS = cr
AM_MAKEFLAGS = --no-print-directory

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
include_HEADERS =
dist_man_MANS =
dist_doc_DATA = LICENSE
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap README.md
TESTS =
TEST_EXTENSIONS = .sh .py

## Check programs, each named without the .c of its one source; and shell and Python tests.
UNIT_TESTS =
SCRIPT_TESTS =
## Machines that the build compiles, each named without its .fsm.
MACHINES =
## What 'make demo' makes, in order.
DEMOS =

lib_LIBRARIES = runtime/libfsmrt.a
runtime_libfsmrt_a_SOURCES =
runtime_libfsmrt_a_CPPFLAGS = -I$(srcdir)/runtime
## The GNU dialect is for AVR, whose tables stay in flash only with it.
runtime_libfsmrt_a_CFLAGS = -std=gnu99 $(WARNING_CFLAGS) $(RUNTIME_CFLAGS) $(PIC_CFLAGS)
include runtime/local.mk

if BUILD_COMPILER

## All of the compiler but main(), so that tests can link it.
noinst_LIBRARIES += fsmc/libfsmc.a
fsmc_libfsmc_a_SOURCES =
nodist_fsmc_libfsmc_a_SOURCES =
COMPILER_LIBS = fsmc/libfsmc.a runtime/libfsmrt.a $(EXPAT_LIBS) $(ZLIB_LIBS) $(JANSSON_LIBS) \
	$(UTF8PROC_LIBS) $(LIBEDIT_LIBS) $(CIVETWEB_LIBS)
fsmc/%.$(OBJEXT): private AM_CFLAGS += $(SWITCH_CFLAGS)

include fsmc/base/local.mk
include fsmc/platform/local.mk
include fsmc/syntax/local.mk
include fsmc/model/local.mk
include fsmc/analysis/local.mk
include fsmc/checks/local.mk
include fsmc/tables/local.mk
include fsmc/backend/local.mk
include fsmc/draw/local.mk
include fsmc/sim/local.mk
include fsmc/replay/local.mk
include fsmc/verify/local.mk
include fsmc/import/local.mk
include fsmc/compiler/local.mk
include fsmc/lsp/local.mk
include fsmc/view/local.mk
include fsmc/cli/local.mk

include examples/local.mk
include examples/arena/local.mk
include tests/local.mk
include tests/unit/local.mk
include tests/runtime/local.mk
include tests/arena/local.mk
include tests/differential/local.mk
include tests/run/local.mk
include tests/replay/local.mk
include tests/view/local.mk
include tests/verify/local.mk
include tests/generated/local.mk
include tests/bench/local.mk
include tests/surface/local.mk
include tests/fuzz/local.mk
include man/local.mk
include docs/local.mk

## An object that includes a machine's header must list it as a prerequisite. Options go in a
## pattern-specific variable: 'folder/name.%: FSMFLAGS = -O2'.
FSMC = fsmc/fsmc$(EXEEXT)
AM_V_FSMC = $(AM_V_FSMC_@AM_V@)
AM_V_FSMC_ = $(AM_V_FSMC_@AM_DEFAULT_V@)
AM_V_FSMC_0 = @echo "  FSMC    " $*.c;

%.c %.h %.dot: %.fsm $(FSMC)
	$(AM_V_FSMC)$(FSMC) build $(FSMFLAGS) -MF $*.d -o $(@D) $<

-include $(MACHINES:=.d)
.PRECIOUS: %.c %.h %.dot
EXTRA_DIST += $(MACHINES:=.fsm)
CLEANFILES += $(MACHINES:=.c) $(MACHINES:=.h) $(MACHINES:=.dot) $(MACHINES:=.d)

.PHONY: demo
demo: all
	@for demo in $(DEMOS); do $(MAKE) $(AM_MAKEFLAGS) $$demo || exit; done

endif BUILD_COMPILER

include contrib/local.mk
