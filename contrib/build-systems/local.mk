## These name the installed folders, which 'make install' may still change. So they are filled in
## as they are installed, from the template of the same name.
TEMPLATED = '$(libdir)/pkgconfig/fsmrt.pc'
EXTRA_DIST += %D%/fsmrt.pc.in

if BUILD_COMPILER
TEMPLATED += \
	'$(libdir)/pkgconfig/fsmc.pc' \
	'$(pkgdatadir)/fsmc.mk' \
	'$(cmakedir)/fsmc-config.cmake' \
	'$(cmakedir)/fsmc-config-version.cmake'
EXTRA_DIST += \
	%D%/fsmc.pc.in %D%/fsmc.mk.in %D%/fsmc-config.cmake.in %D%/fsmc-config-version.cmake.in

cmakedir = $(datadir)/cmake/fsmc
dist_cmake_DATA = %D%/fsmc-machine.cmake %D%/fsmc-runtime.cmake

aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = %D%/fsmc.m4

SCRIPT_TESTS += \
	tests/integration/autoconf.sh \
	tests/integration/avr.sh \
	tests/integration/cmake.sh \
	tests/integration/cmake-targets.sh \
	tests/integration/cortex-m.sh \
	tests/integration/depfile.sh \
	tests/integration/make.sh \
	tests/integration/diagrams.sh \
	tests/integration/meson.sh \
	tests/integration/misra.sh \
	tests/integration/pkg-config.sh \
	tests/integration/vendoring.sh
EXTRA_DIST += \
	$(addprefix examples/firmware/,Makefile avr.c board.h cortex_m.c cortex_m.ld lock.fsm main.c) \
	$(addprefix examples/integration/,CMakeLists.txt Makefile Makefile.am configure.ac door.fsm \
		main.c meson.build timing.fsm) \
	tests/integration/everything.fsm tests/integration/firmware-lib.sh tests/integration/lib.sh
endif

## A .pc file gives folders from ${prefix}, so that pkg-config can move them. '<' marks the start.
from_prefix = $(subst <,,$(subst <$(prefix)/,$${prefix}/,<$(1)))
pc_bindir = $(call from_prefix,$(bindir))
pc_includedir = $(call from_prefix,$(includedir))
pc_libdir = $(call from_prefix,$(libdir))
pc_pkgdatadir = $(call from_prefix,$(pkgdatadir))

FILLED_IN = prefix bindir includedir libdir VERSION EXACT_FLOAT_CFLAGS \
	pc_bindir pc_includedir pc_libdir pc_pkgdatadir
sed_text = $(subst |,\|,$(subst &,\&,$(subst \,\\,$(1))))
FILL_IN = $(SED) $(foreach name,$(FILLED_IN),-e 's|@$(name)@|$(call sed_text,$($(name)))|g')

install-data-local:
	@set -e; for file in $(TEMPLATED); do \
		echo " fill in '$(DESTDIR)$$file'"; \
		$(MKDIR_P) "$(DESTDIR)$${file%/*}"; \
		rm -f "$(DESTDIR)$$file"; \
		$(FILL_IN) "$(srcdir)/%D%/$${file##*/}.in" >"$(DESTDIR)$$file"; \
		chmod 644 "$(DESTDIR)$$file"; \
	done

uninstall-local:
	for file in $(TEMPLATED); do rm -f "$(DESTDIR)$$file"; done
