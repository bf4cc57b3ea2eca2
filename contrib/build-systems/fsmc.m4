# serial 1
#
# FSMC_INIT([MINIMUM-VERSION])
# Finds fsmc and its runtime, or fails. Substitutes FSMC, FSMRT_CFLAGS and FSMRT_LIBS, which the
# user may also set, and FSMC_RULES, a line for Makefile.am that includes fsmc.mk.
#
# When cross-compiling, the runtime is the target's, and fsmc is the one on the PATH.
AC_DEFUN([FSMC_INIT], [
  AC_REQUIRE([PKG_PROG_PKG_CONFIG])
  PKG_CHECK_MODULES([FSMRT], [fsmrt m4_ifval([$1], [>= $1])])

  AC_ARG_VAR([FSMC], [the state-machine compiler])
  fsmc_program=`$PKG_CONFIG --variable=fsmc fsmc 2>/dev/null`
  AS_IF([test "$cross_compiling" != yes && test -z "$FSMC"], [FSMC=$fsmc_program])
  AC_PATH_PROG([FSMC], [fsmc])
  AS_IF([test -z "$FSMC"], [AC_MSG_ERROR([fsmc was not found: install it, or set FSMC])])

  fsmc_rules=`$PKG_CONFIG --variable=rules fsmc 2>/dev/null`
  AS_IF([test ! -f "$fsmc_rules"], [fsmc_rules=`AS_DIRNAME(["$FSMC"])`/../share/fsmc/fsmc.mk])
  AS_IF([test ! -f "$fsmc_rules"], [AC_MSG_ERROR([fsmc.mk was not found beside $FSMC])])
  AC_SUBST([FSMC_RULES], ["include $fsmc_rules"])
])
