#!/bin/sh
# The Meson recipe.
. "$srcdir/tests/integration/lib.sh"
require pkg-config meson ninja

start_project Meson meson meson.build
follow integration.md Meson
contains "$stdout" 'open for 5 s'
contains build/compile_commands.json -ffp-contract=off
check_rebuilds build/door ninja -C build
