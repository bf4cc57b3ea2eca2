AC_PREREQ([2.69])
AC_INIT([fsmc], [1.1.0])
AC_CONFIG_SRCDIR([fsmc/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
dnl The makefile needs GNU make: only a pattern rule can make several files at once under -j.
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([compiler],
  [AS_HELP_STRING([--disable-compiler], [build only the runtime, as for a microcontroller])],
  [], [enable_compiler=yes])
AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make the C compiler's warnings errors])])
AM_CONDITIONAL([BUILD_COMPILER], [test "$enable_compiler" = yes])

AC_CANONICAL_HOST
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_SED
dnl The grammar needs bison itself, which 'bison -y' is not; automake needs yacc's file names.
: "${YACC=bison -o y.tab.c}"
AC_PROG_YACC
AC_CHECK_PROGS([LEX], [flex], [flex])
AC_SUBST([LEX_OUTPUT_ROOT], [lex.yy])
PKG_PROG_PKG_CONFIG

FSMC_KEEP_CFLAGS([WARNING_CFLAGS],
  [-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
   -Wcast-qual -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition
   -Wimplicit-fallthrough])
dnl For the compiler alone: a new kind of node must be named in every switch over its kind.
FSMC_KEEP_CFLAGS([SWITCH_CFLAGS], [-Wswitch-enum])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

dnl Sections let a linker drop what a machine does not use. Plugins link the runtime, so it is
dnl position-independent, except on bare metal, where that would only cost flash.
FSMC_KEEP_CFLAGS([RUNTIME_CFLAGS], [-ffunction-sections -fdata-sections])
AC_CHECK_HEADER([dlfcn.h], [FSMC_KEEP_CFLAGS([PIC_CFLAGS], [-fPIC])], [], [/* alone */])
dnl fsmrt.pc passes this on, so that a machine's floats round as they do in the simulator.
FSMC_KEEP_CFLAGS([EXACT_FLOAT_CFLAGS], [-ffp-contract=off])

AS_IF([test "$enable_compiler" = yes], [
  AC_SEARCH_LIBS([floor], [m])
  AS_CASE([$host_os],
    [mingw*], [is_windows=yes
      AC_CHECK_TOOL([WINDRES], [windres])
      socket_libs=-lws2_32
      LIBS="-lbcrypt $LIBS"],
    [FSMC_FIND_ICONV])
  dnl A plugin calls into the program that loads it, which macOS allows only if it is told. It also
  dnl hides some of POSIX 2008 unless asked for everything, and has its own name for a file's time.
  AS_CASE([$host_os],
    [darwin*], [PLUGIN_LDFLAGS='-bundle -undefined dynamic_lookup'
      CPPFLAGS="$CPPFLAGS -D_DARWIN_C_SOURCE -Dst_ctim=st_ctimespec"],
    [PLUGIN_LDFLAGS=-shared])
  AC_SUBST([PLUGIN_LDFLAGS])
  PKG_CHECK_MODULES([EXPAT], [expat], [],
    [AC_MSG_ERROR([expat is needed: install libexpat1-dev or expat-devel, and pkg-config])])
  PKG_CHECK_MODULES([ZLIB], [zlib], [],
    [AC_MSG_ERROR([zlib is needed: install zlib1g-dev or zlib-devel])])
  PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11], [],
    [AC_MSG_ERROR([jansson is needed: install libjansson-dev or jansson-devel])])
  PKG_CHECK_MODULES([UTF8PROC], [libutf8proc], [],
    [AC_MSG_ERROR([utf8proc is needed: install libutf8proc-dev or utf8proc-devel])])
  PKG_CHECK_MODULES([LIBEDIT], [libedit],
    [AC_DEFINE([HAVE_LIBEDIT], [1], [Define if libedit is there to edit lines at a prompt.])],
    [AC_MSG_WARN([without libedit, the simulator's prompt has no history or completion])])
  PKG_CHECK_MODULES([NCURSES], [ncursesw],
    [have_ncurses=yes
     AC_DEFINE([HAVE_NCURSES], [1], [Define if ncursesw is there to draw on a terminal.])],
    [AC_MSG_WARN([without ncursesw, the arena has no terminal view])])
  PKG_CHECK_MODULES([CHECK], [check >= 0.12], [have_check=yes],
    [AC_MSG_WARN([without Check, 'make check' leaves out the unit tests])])

  saved_LIBS=$LIBS
  LIBS=
  AC_SEARCH_LIBS([dlopen], [dl])
  AC_SUBST([DL_LIBS], [$LIBS])

  dnl civetweb comes without a pkg-config file.
  LIBS=$socket_libs
  AC_SEARCH_LIBS([pthread_cond_timedwait], [pthread])
  AC_CHECK_HEADER([civetweb.h], [AC_SEARCH_LIBS([mg_start], [civetweb], [have_civetweb=yes])])
  AS_IF([test "$have_civetweb" != yes],
    [AC_MSG_ERROR([civetweb is needed: install libcivetweb-dev or civetweb-devel])])
  AC_SUBST([CIVETWEB_LIBS], [$LIBS])
  LIBS=$saved_LIBS
])
AM_CONDITIONAL([WINDOWS], [test "$is_windows" = yes])
AM_CONDITIONAL([HAVE_NCURSES], [test "$have_ncurses" = yes])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CHECK_PROGS([PYTHON], [python3])
AM_CONDITIONAL([HAVE_PYTHON], [test -n "$PYTHON"])
AC_CHECK_PROGS([DOT], [dot])
AM_CONDITIONAL([HAVE_DOT], [test -n "$DOT"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
