# shellcheck shell=bash
# What the scripts here share. Each runs from the top of the tree, after ./bootstrap has built.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

jobs=$(getconf _NPROCESSORS_ONLN)

# tracked PATTERN...: the project's files that match, one a line.
tracked() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# check_each COMMAND...: runs it on the files that standard input names, if there are any.
check_each() {
    xargs --no-run-if-empty -d '\n' "$@"
}

# not_exempt: drops from a list of files those that are older than their language's checks.
not_exempt() {
    grep -vxFf .ci/exempt.txt || [ $? -eq 1 ]
}

# configure_in FOLDER ARGUMENT...: a build of its own beside build/.
configure_in() {
    mkdir -p "$1"
    (cd "$1" && ../configure --quiet "${@:2}")
}

# make_in FOLDER ARGUMENT...
make_in() {
    make --silent --no-print-directory -j"$jobs" -C "$@"
}
