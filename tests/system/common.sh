# Sourced by each test here, whose one argument is the build folder. Moves to a fresh folder.
# shellcheck shell=bash
set -euo pipefail

source_dir=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
build_dir=$(cd -- "${1:?usage: $0 BUILD_FOLDER}" && pwd)
citybake=$build_dir/citybake
export CC=${CC:-cc} CXX=${CXX:-c++} LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]} of $0: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || fail "$*"$'\n'"$(cat "$scratch/output")"
}

# usage: contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "expected \"$2\" in:"$'\n'"$(cat "$1")"
}

# A floor with a wall across the straight way from -15,0,0 to 15,0,0.
bake_walled_floor() {
    cat >"$scratch/wall.json" <<'END'
{"version": 1, "objects": [
  {"type": "box", "size": [60, 1, 60], "position": [0, -0.5, 0]},
  {"type": "box", "size": [1, 3, 39], "position": [0, 1.5, 0]}]}
END
    quietly "$citybake" build "$scratch/wall.json" -o "$scratch/world" --no-cache
}

# Runs a build of examples/find_route.c. The way round the wall is two sides of a 15-20-25 triangle.
finds_the_route() {
    quietly "$1" "$scratch/world" -15,0,0 15,0,0
    awk 'NR == 1 { exit !($1 >= 49.5 && $1 <= 53) }' "$scratch/output" ||
        fail "the route should be about 50 m: $(cat "$scratch/output")"
}

# usage: needed PROGRAM        prints the shared libraries that it names
needed() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

copy_examples() {
    mkdir -p "$1"
    cp "$source_dir"/examples/{CMakeLists.txt,*.[ch]} "$1"
}
