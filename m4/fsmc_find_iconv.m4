# FSMC_FIND_ICONV: adds -liconv to LIBS where the C library lacks iconv, as on macOS. The test
# includes the header, because GNU libiconv renames its functions there.
AC_DEFUN([FSMC_FIND_ICONV], [
  AC_MSG_CHECKING([for the library that has iconv])
  fsmc_libs=$LIBS
  fsmc_iconv=missing
  for fsmc_library in '' -liconv; do
    LIBS="$fsmc_library $fsmc_libs"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[iconv_close(iconv_open("", ""));]])],
      [fsmc_iconv=${fsmc_library:-libc}; break])
  done
  AC_MSG_RESULT([$fsmc_iconv])
  AS_IF([test "$fsmc_iconv" = missing], [AC_MSG_ERROR([iconv is needed: install libiconv])])
])
