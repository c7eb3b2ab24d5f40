#!/usr/bin/env bash
# Each release's ABI, commands, fields, scene and world are still served. docs/compatibility.md says
# what may change.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"
# shellcheck source=tests/compat/abi.sh
source "$source_dir/tests/compat/abi.sh"

compat=$source_dir/tests/compat

# usage: keeps_abi RELEASE INCLUDE_FOLDER
keeps_abi() {
    describe_abi "$2" >today.xml
    python3 "$compat/without_growth.py" "$1/abi.xml" today.xml >comparable.xml &&
        abidiff --no-added-syms --no-default-suppression "$1/abi.xml" comparable.xml
}

for release in "$compat"/*/; do
    quietly keeps_abi "$release" "$source_dir/include"
    grep -oE "elf-symbol name='cb_[a-z0-9_]+" "$release/abi.xml" | cut -d"'" -f2 | sort >promised
    contains promised cb_world_open
    nm --dynamic --defined-only "$build_dir/libcitybake.so" | awk '{ print $3 }' | sort |
        comm -23 promised - >lost
    python3 "$compat/surface.py" "$citybake" "$release" "$source_dir/include" | sort |
        comm -23 <(sort "$release/surface.txt") - >>lost
    [[ ! -s lost ]] || fail "$release promised:"$'\n'"$(cat lost)"

    # surface.py has built the release's scene with today's tools.
    quietly "$build_dir/tests/compat_program_$(basename "$release")" built "$release/saves"
done

# The cache's chunks are in no world.
for type in $(grep -rhoE "CB_CHUNK_TYPE\(('.',? ?){4}\)" "$source_dir"/{streaming,runtime,builders} |
    cut -c15- | tr -d "', )" | grep -vxE 'UNIT|INPT'); do
    grep -qaF "$type" "$compat"/*/world/* || fail "no stored world has a chunk $type"
done

# usage: after_edit HEADER SED_SCRIPT        whether the last release's ABI survives that edit
after_edit() {
    rm -rf edited
    cp -R "$source_dir/include" edited
    sed -i "$2" "edited/citybake/$1"
    ! cmp -s {edited,"$source_dir/include"}/citybake/"$1" || fail "$2 changes nothing"
    keeps_abi "$release" edited >output 2>&1
}

grown='s/^} cb_follower_def;/double more;&/'
after_edit follower.h "$grown" || fail "a def cannot grow: $(cat output)"
after_edit core.h 's/CB_PENDING = 6,/& CB_MORE = 7,/' || fail "an enum cannot grow: $(cat output)"
! after_edit follower.h "$grown; s/double reach_m/int64_t reach_m/" || fail "a new type passed"
! after_edit follower.h 's/double reach_m;/double more; &/' || fail "a moved field passed"
! after_edit body.h 's/^} cb_body;/double more;&/' || fail "a fixed struct grew"
! after_edit director.h 's/CB_ENDING_BY_GAME,/CB_MORE, &/' || fail "a renumbered enum passed"
! after_edit regions.h 's/double cost);/float cost);/' || fail "a new parameter passed"
