# FSMC_KEEP_CFLAGS(VARIABLE, FLAGS)
# Substitutes VARIABLE with those of FLAGS that the C compiler takes without complaint.
AC_DEFUN([FSMC_KEEP_CFLAGS], [
  $1=
  fsmc_saved_CFLAGS=$CFLAGS
  for fsmc_flag in m4_normalize([$2]); do
    AC_MSG_CHECKING([whether $CC takes $fsmc_flag])
    CFLAGS="$fsmc_saved_CFLAGS -Werror $fsmc_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([[extern int probe;]])],
      [$1="$$1 $fsmc_flag"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
  done
  CFLAGS=$fsmc_saved_CFLAGS
  AC_SUBST([$1])
])
