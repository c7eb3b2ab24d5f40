# Describes the public headers' ABI for abidiff. Sourced by scripts/freeze and by the test.
# shellcheck shell=bash

# usage: build_outline INCLUDE_FOLDER        makes outline.so in the present folder
# It has the library's functions with empty bodies, and one more for each type, so that it holds the
# debug information of all that is public and of nothing else.
build_outline() {
    local text
    text=$(sed 's|//.*||; /^#/d' "$1"/citybake/*.h | tr '\n' ' ')
    {
        echo '#include "citybake/citybake.h"'
        grep -oE 'CB_API [^;]*' <<<"$text" | sed 's/$/ { __builtin_trap(); }/'
        grep -oE '\} cb_[a-z0-9_]+;' <<<"$text" | tr -d '}; ' | sed 's/.*/void type_&(& *value) {}/'
    } >outline.c
    cp -R "$1/citybake" .
    "${CC:-cc}" -g -fdebug-prefix-map="$PWD"=. -shared -fPIC -I. outline.c -o outline.so
}

# usage: describe_abi INCLUDE_FOLDER
describe_abi() {
    build_outline "$1"
    abidw --no-parameter-names --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --short-locs \
        --type-id-style hash outline.so
}
