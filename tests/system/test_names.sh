#!/usr/bin/env bash
# No two sources define one name. The layers are archives, so the linker would take the first.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

# A line for each definition: its name, and its object file.
definitions() {
    nm --defined-only --extern-only "$@" |
        awk '/\.o:$/ { object = $0 } $2 ~ /^[TDBR]$/ { print $3, object }'
}

definitions "$build_dir/libcitybake.a" >runtime
# A layer that uses the runtime's objects holds copies of them.
definitions "$build_dir"/libcitybake_*.a | grep -vxFf runtime >tools || fail "no tool was read"
twice=$(cut -d' ' -f1 runtime tools | sort | uniq -d)
[[ -z $twice ]] || fail "defined twice: $twice"
