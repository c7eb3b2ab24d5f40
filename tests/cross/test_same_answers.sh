#!/usr/bin/env bash
# The runtime's answers in a city are the same, bit for bit, here and on the other platform.
#
# usage: test_same_answers.sh HOST_BUILD CACHE EMULATOR... CROSS_DIGEST
set -euo pipefail

host=$1 cache=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$host/citybake" generate -o city --tiles 2x2 --seed "${CITYBAKE_CROSS_SEED:-1}" >/dev/null
"$host/citybake" build city/city.json -o world --cache "$cache" >/dev/null
"$host/tests/cross_digest" world city/scenarios/*.json >here
"$@" world city/scenarios/*.json | tr -d '\r' | tee there
diff here there
