# Sourced by the other scripts. Moves to the top of the source tree.
# shellcheck shell=bash

cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null || exit
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# usage: configure PRESET
configure() {
    # A default, not -G, so that a folder configured earlier keeps its own generator.
    if [[ -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=Ninja
    fi
    cmake --preset "$1" --log-level=WARNING >/dev/null
}

# usage: build PRESET [TARGET]
build() {
    configure "$1"
    cmake --build --preset "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" \
        ${2:+--target "$2"}
}
