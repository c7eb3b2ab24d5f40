#!/usr/bin/env bash
# The DLL exports the headers' functions and nothing more, and needs only Windows' own libraries.
# A game finds the same route with it as with the static library, and then exports nothing itself.
#
# usage: test_dll.sh HOST_BUILD CROSS_BUILD OBJDUMP
set -euo pipefail

host=$1 build=$2 objdump=$3
headers=$(dirname -- "$0")/../../include/citybake
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

exports() {
    "$objdump" -p "$1" | sed -n '/Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[ *[0-9]*\] //p' | sort
}

cat "$headers"/*.h | tr '\n' ' ' | grep -oE 'CB_API [a-z][^;(#]*\(' |
    grep -oE 'cb_[a-z0-9_]+\($' | tr -d '(' | sort | diff - <(exports "$build/libcitybake.dll")
diff /dev/null <(exports "$build/tests/cross/find_route_static.exe")
"$objdump" -p "$build/libcitybake.dll" | sed -n 's/^\tDLL Name: //p' | sort |
    diff - <(printf '%s\n' KERNEL32.dll msvcrt.dll)

echo '{"version": 1, "objects": [{"type": "box", "size": [40, 1, 40], "position": [0, -0.5, 0]},
    {"type": "box", "size": [2, 4, 20], "position": [0, 2, 0]}]}' >scene.json
"$host/citybake" build scene.json -o world --only nav --no-cache >/dev/null
"$host/examples/find_route" world -9,0,1 9,0,1 >here
for kind in static shared; do
    WINEPATH=$build wine "$build/tests/cross/find_route_$kind.exe" world -9,0,1 9,0,1 |
        tr -d '\r' | diff here -
done
