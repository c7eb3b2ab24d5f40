#!/usr/bin/env bash
# A C game builds against an installed tree that has been moved, by CMake and by pkg-config.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

# Naming the component keeps the build folder's own install_manifest.txt as it is.
quietly cmake --install "$build_dir" --prefix "$scratch/first" --component citybake
prefix="$scratch/moved here"
mv first "$prefix"
if grep -rIlF -e "$scratch/first" -e "$build_dir/" -e "$source_dir/include" "$prefix"/lib*; then
    fail "installed files hold paths of this machine"
fi
for file in share/citybake/schema share/man/man1/citybake.1 \
    share/bash-completion/completions/citybake share/doc/citybake/{LICENSE,README.md,docs/installing.md}; do
    [[ -e $prefix/$file ]] || fail "$file was not installed"
done

citybake=$prefix/bin/citybake
bake_walled_floor
copy_examples game

quietly cmake -S game -B static -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build static
finds_the_route static/find_route
[[ $(needed static/find_route) != *citybake* ]] || fail "the default should be the static library"

quietly cmake -S game -B shared -DCMAKE_PREFIX_PATH="$prefix" -DBUILD_SHARED_LIBS=ON
quietly cmake --build shared
finds_the_route shared/find_route
quietly shared/fly_path "$scratch/world" -15,2,0 15,2,0
contains "$scratch/output" arrived
[[ $(needed shared/find_route) == *citybake* ]] || fail "BUILD_SHARED_LIBS should choose shared"

# The sample game plays its story through.
quietly "$citybake" generate -o city --tiles 2x2
quietly "$citybake" build city/city.json -o city/world --only spawns,collision,svo,ai --no-cache
quietly shared/game city/world 33,0,60 230,0,230
for line in arrived "act 2 begins" crime "the fight is won"; do
    contains "$scratch/output" "$line"
done

# Without the static library's dependencies, the shared one still serves, and the error says why.
mkdir parts
cat >parts/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(parts C)
find_package(citybake REQUIRED COMPONENTS ${KIND})
find_package(citybake REQUIRED COMPONENTS ${KIND})
add_executable(find_route ../game/find_route.c)
target_link_libraries(find_route citybake::${KIND})
END
bare=(-S parts -B bare -DCMAKE_PREFIX_PATH="$prefix" -DCITYBAKE_DETOUR_LIBRARY=OFF)
quietly cmake "${bare[@]}" -DKIND=shared
quietly cmake --build bare
if cmake "${bare[@]}" -DKIND=static >log 2>&1; then
    fail "the static library was offered without Detour"
fi
contains log librecast-dev

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name citybake.pc)")
export PKG_CONFIG_PATH
for package in citybake citybake-static; do
    # xargs undoes pkg-config's escaping of the space.
    pkg-config --cflags --libs "$package" >flags
    quietly xargs "$CC" game/find_route.c -o "$package" <flags
done
finds_the_route ./citybake-static
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. finds_the_route ./citybake

rm "$PKG_CONFIG_PATH"/../libcitybake.so*
pkg-config --cflags --libs --static citybake >flags
quietly xargs "$CC" game/find_route.c -o private <flags
finds_the_route ./private

# The example's other answers.
code=0
./private world -15,0,0 500,0,0 >log || code=$?
[[ $code == 1 ]] || fail "a point off the mesh gave exit code $code"
contains log off_mesh
code=0
./private no-such-world 0,0,0 1,0,1 2>log || code=$?
[[ $code == 2 ]] || fail "a missing world gave exit code $code"
contains log no-such-world
