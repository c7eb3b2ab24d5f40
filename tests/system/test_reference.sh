#!/usr/bin/env bash
# The API reference, the man page and bash's completion say what the headers and the command do.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

"$source_dir/scripts/api" >api.md
diff "$source_dir/docs/api.md" api.md || fail "docs/api.md is stale; run scripts/api >docs/api.md"
for name in $(nm --dynamic --defined-only "$build_dir/libcitybake.so" | awk '{ print $3 }'); do
    contains api.md "$name("
done

"$citybake" help --man >citybake.1
groff -man -ww -Tascii -P-cbou -rLL=2000n citybake.1 >page 2>warnings
[[ ! -s warnings ]] || fail "$(cat warnings)"
contains page "citybake cache info"
"$citybake" help build | sed -n 's/^  \(citybake .*\)/\1/p' >examples
contains examples "citybake build"
while read -r example; do
    contains page "$example"
done <examples

"$citybake" help --bash >completion
# shellcheck source=/dev/null
source completion

# usage: completes EXPECTED WORD...        the last word is the one being typed
completes() {
    COMP_WORDS=(citybake "${@:2}")
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _citybake
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "\"${*:2}\" completes to \"${COMPREPLY[*]}\", not \"$1\""
}
completes build bu
completes cache cac
completes info cache in
completes nearest help ne
completes info help cache in
completes --within nearest world --wi
completes --json cache info --js
completes "" nearest world --at -
completes "" nearest wor
