## These name the installed folders, which 'make install' may still change. So they are filled in
## as they are installed, from the template of the same name.
TEMPLATED = $(libdir)/pkgconfig/fsmrt.pc
EXTRA_DIST += %D%/fsmrt.pc.in

if BUILD_COMPILER
TEMPLATED += \
	$(libdir)/pkgconfig/fsmc.pc \
	$(pkgdatadir)/fsmc.mk \
	$(datadir)/cmake/fsmc/fsmc-config.cmake \
	$(datadir)/cmake/fsmc/fsmc-config-version.cmake
EXTRA_DIST += \
	%D%/fsmc.pc.in %D%/fsmc.mk.in %D%/fsmc-config.cmake.in %D%/fsmc-config-version.cmake.in

aclocaldir = $(datadir)/aclocal
dist_aclocal_DATA = %D%/fsmc.m4

SCRIPT_TESTS += \
	tests/integration/autoconf.sh \
	tests/integration/avr.sh \
	tests/integration/cmake.sh \
	tests/integration/cortex-m.sh \
	tests/integration/depfile.sh \
	tests/integration/make.sh \
	tests/integration/meson.sh \
	tests/integration/misra.sh \
	tests/integration/pkg-config.sh \
	tests/integration/vendoring.sh
EXTRA_DIST += \
	examples/firmware examples/integration \
	tests/integration/everything.fsm tests/integration/firmware-lib.sh tests/integration/lib.sh
endif

FILL_IN = $(SED) $(foreach name,prefix bindir includedir libdir pkgdatadir VERSION, \
	-e 's|@$(name)@|$($(name))|g')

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
