#!/usr/bin/env bash
# A game written only in C fetches Citybake from a git URL, and builds the runtime alone.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

# A repository of the files as they stand, whether or not they are committed or in a checkout.
mapfile -t inherited < <(git rev-parse --local-env-vars)
unset "${inherited[@]}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
mkdir upstream
cp -R "$source_dir"/{CMakeLists.txt,cmake,include,base,streaming,svo,runtime} upstream
quietly git -C upstream init --initial-branch=main
quietly git -C upstream add --all
quietly git -C upstream -c user.name=test -c user.email=test@localhost commit --message=snapshot

copy_examples "my game/source"
cat >"my game/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)
include(FetchContent)
FetchContent_Declare(citybake GIT_REPOSITORY "file://$scratch/upstream" GIT_TAG main)
FetchContent_MakeAvailable(citybake)
add_subdirectory(source)
foreach(kind static shared)
    add_executable(\${kind}_game source/find_route.c)
    target_link_libraries(\${kind}_game PRIVATE citybake::\${kind})
endforeach()
END
built="my game/build"
quietly cmake -S "my game" -B "$built"
quietly cmake --build "$built" --parallel 2

bake_walled_floor
for program in source/find_route static_game shared_game; do
    finds_the_route "$built/$program"
done

others='CITYBAKE_(CJSON|ASSIMP|RECAST|MESHOPTIMIZER|STB|CMOCKA|EMBREE)|OpenMP'
if grep -E "^($others)" "$built/CMakeCache.txt"; then
    fail "the runtime looked for a builder's dependency"
fi
grep -qx 'CMAKE_BUILD_TYPE:STRING=' "$built/CMakeCache.txt" || fail "the game's build type was set"
quietly cmake --install "$built" --prefix installed
[[ ! -e installed ]] || fail "Citybake added itself to the game's install"
