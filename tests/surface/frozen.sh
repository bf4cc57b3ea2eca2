#!/bin/sh
# Each folder here pins the public surface of one release, and is never edited: if one of its tests
# fails, users' files and programs would too. New surface goes in new files, which are then
# added to the list with:  cksum FILE... >>checksums
. "$srcdir/tests/lib.sh"

# A build in the source tree leaves the tests' logs there.
(cd "$srcdir/tests/surface" && find ./*/ -type f ! -name '*.log' ! -name '*.trs' -exec cksum {} +) |
    sed 's|\./||; s|//|/|' | sort >actual
sort "$srcdir/tests/surface/checksums" | same - actual
