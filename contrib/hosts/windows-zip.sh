#!/bin/bash
# windows-zip.sh [CONFIGURE-ARGUMENT]...: cross-builds build-windows/fsmc-VERSION-windows.zip.
# './bootstrap windows' installs what this needs, and then runs it.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
host=x86_64-w64-mingw32
mkdir -p "$top/build-windows"
cd "$top/build-windows"

"$top/contrib/hosts/libraries.sh" $host-gcc libraries
if [ $# -gt 0 ] || [ ! -f Makefile ]; then
    ../configure --quiet --host=$host --prefix=/ CFLAGS=-O2 PKG_CONFIG=pkg-config \
        PKG_CONFIG_LIBDIR="$PWD/libraries/lib/pkgconfig:/usr/$host/lib/pkgconfig" \
        CPPFLAGS="-I$PWD/libraries/include" \
        LDFLAGS="-L$PWD/libraries/lib -static -s" "$@"
fi
make --silent -j"$(getconf _NPROCESSORS_ONLN)" fsmc/fsmc.exe man/fsm.5

name=fsmc-$(sed -n 's/^VERSION = //p' Makefile)-windows
rm -rf fsmc-*-windows fsmc-*-windows.zip
mkdir -p "$name"/{bin,licences,runtime}
cp fsmc/fsmc.exe "$name/bin"
cp "$top"/runtime/*.[ch] "$name/runtime"
make --silent install-{includeHEADERS,libLIBRARIES,nobase_docDATA,dist_cmakeDATA,data-local} \
    DESTDIR="$PWD/$name" docdir=/doc >/dev/null
rm -r "${name:?}"/{lib/pkgconfig,share/fsmc} # these name fixed folders

# Windows has no man.
for page in "$top"/man/*.[13] man/fsm.5; do
    mandoc -T html -O man=%N.%S.html "$page" >"$name/doc/man/${page##*/}.html"
done

cp "$top/LICENSE" "$name/licences/fsmc.txt"
cp libraries/licences/* "$name/licences"
cp /usr/share/doc/mingw-w64-common/copyright "$name/licences/mingw-w64.txt"
cp /usr/share/doc/libz-mingw-w64-dev/copyright "$name/licences/zlib.txt"
zip -qr "$name.zip" "$name"
echo "$PWD/$name.zip"
