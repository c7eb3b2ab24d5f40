#!/usr/bin/env bash
# The commands and the C in the README and the manual run, on a small generated city.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

manual=$source_dir/tests/manual
export PYTHONDONTWRITEBYTECODE=1 XDG_CACHE_HOME=$scratch/cache
unset CITYBAKE_CACHE
mkdir stage
cd stage
python3 "$manual/stage.py" "$citybake"

python3 "$manual/snippets.py" >../snippets.c
quietly "$CC" -std=c11 -D_DEFAULT_SOURCE -Werror -I"$source_dir/include" -I"$manual" ../snippets.c \
    -L"$build_dir" -lcitybake -lm -o ../snippets
LD_LIBRARY_PATH=$build_dir ../snippets || fail "a piece of C in the manual does not run"

python3 "$manual/commands.py" "$build_dir" "$PWD" || fail "a command in the manual does not run"
