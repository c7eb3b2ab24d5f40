#!/usr/bin/env bash
# The shared library is its headers and nothing more, and needs none of the builders' libraries.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

library=$build_dir/libcitybake.so
cat "$source_dir"/include/citybake/*.h | tr '\n' ' ' | grep -oE 'CB_API [a-z][^;(#]*\(' |
    grep -oE 'cb_[a-z0-9_]+\($' | tr -d '(' | sort >declared
contains declared cb_world_open
nm --dynamic --defined-only "$library" | awk '{ print $3 }' | sort >exported
diff declared exported || fail "the exports (>) differ from the headers (<)"

if needed "$library" | grep -vE '^(lib(lz4|Detour|stdc\+\+|c\+\+|gcc_s|m|c|pthread)\.|ld-)'; then
    fail "the runtime needs a library that it should not"
fi

# qsort may call malloc behind the game's allocator. Only cb_sort, which is for the tools, names it.
nm --print-file-name --undefined-only "$build_dir/libcitybake.a" >wanted
if grep -E ' (qsort|cb_sort|cb_sort_unique)$' wanted | grep -v ':memory\.c\.o:'; then
    fail "the runtime must sort with cb_sort_in_place"
fi

# Each header stands alone, in C and in C++.
for header in "$source_dir"/include/citybake/*.h; do
    strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$source_dir/include" -include "$header")
    echo 'int main(void) { return 0; }' >alone.c
    quietly "$CC" -std=c99 "${strict[@]}" alone.c
    quietly "$CXX" -std=c++11 "${strict[@]}" -x c++ alone.c
    name=${header##*/}
    [[ $name == citybake.h ]] || contains "$source_dir/include/citybake/citybake.h" "/$name"
done
quietly "$CXX" -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wold-style-cast \
    -Werror -I"$source_dir/include" -include citybake/citybake.h -x c++ alone.c
