#!/bin/bash
# libraries.sh CC FOLDER [zlib]: builds the libraries that fsmc needs from Debian's source packages,
# as static ones for a little-endian target. FOLDER gets include/, lib/ and licences/, and what it
# already has is kept. This needs no root, and leaves the system's own package lists alone. zlib is
# built only if it is named, since Debian has it ready for Windows.
set -euo pipefail
cc=$1
mkdir -p "$2"/{include,lib/pkgconfig,licences}
prefix=$(cd "$2" && pwd)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" -o Acquire::Retries=3 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# The sources come from the mirrors that this system's packages do.
list_sources() {
    mkdir -p "$scratch/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Origin: Debian' 'Identifier: Packages' 'Component: main' | sort -u >"$scratch/sources.list"
    if [ ! -s "$scratch/sources.list" ]; then
        echo "$0: apt knows no Debian mirror; run 'apt-get update' on a Debian system" >&2
        exit 1
    fi
    private_apt update
}

# unpack PACKAGE: goes into its source.
unpack() {
    local release
    [ -d "$scratch/lists" ] || list_sources
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    if ! private_apt source "$1" >log 2>&1; then
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        echo "$0: the mirror lacks the newest $1, so the one in $release itself is used" >&2
        private_apt source "$1/$release" >log
    fi
    cd "$1"-*/
}

# library NAME PKG-CONFIG-NAME COMPILER-ARGUMENT...: compiles sources here, and describes the result.
# The packages' own build systems take many times as long, and need mending to cross-compile.
library() {
    "$cc" -O2 -w -DNDEBUG -I. -c "${@:3}"
    "$("$cc" -print-prog-name=ar)" crs "$prefix/lib/lib$1.a" ./*.o
    printf '%s\n' "Name: $1" 'Description:' "Version: $(dpkg-parsechangelog -S Version | cut -d: -f2)" \
        "Cflags: -I$prefix/include -D${1^^}_STATIC" "Libs: -L$prefix/lib -l$1" \
        >"$prefix/lib/pkgconfig/$2.pc"
}

build_expat() {
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' XML_{DTD,GE,NS}' 1' \
        >expat_config.h
    [[ $("$cc" -dumpmachine) == *mingw* ]] || echo '#define XML_DEV_URANDOM 1' >>expat_config.h
    library expat expat expat/lib/xml{parse,role,tok}.c
    cp expat/lib/expat{,_external}.h "$prefix/include"
}

build_jansson() {
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in \
        >src/jansson_config.h
    printf '#define %s\n' HAVE_{STDINT_H,UNISTD_H,ATOMIC_BUILTINS}' 1' 'INITIAL_HASHTABLE_ORDER 3' \
        >src/jansson_private_config.h
    # It has a private function with the name of one of fsmc's.
    library jansson jansson -DHAVE_CONFIG_H -Dutf8_encode=jansson_utf8_encode -Isrc src/*.c
    cp src/jansson{,_config}.h "$prefix/include"
}

build_utf8proc() {
    library utf8proc libutf8proc -DUTF8PROC_STATIC utf8proc.c
    cp utf8proc.h "$prefix/include"
}

build_civetweb() {
    library civetweb civetweb -DNO_{SSL,CGI,FILES} -Iinclude src/civetweb.c
    cp include/civetweb.h "$prefix/include"
}

build_zlib() {
    library z zlib -DHAVE_UNISTD_H ./*.c
    cp zlib.h zconf.h "$prefix/include"
}

for package in expat jansson utf8proc civetweb "${@:3}"; do
    [ ! -f "$prefix/licences/$package.txt" ] || continue
    echo "  LIBRARY  $package"
    unpack "$package"
    "build_$package"
    cp debian/copyright "$prefix/licences/$package.txt"
done
