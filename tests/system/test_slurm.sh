#!/usr/bin/env bash
# Farm builds on a real Slurm cluster, of two nodes on loopback. CITYBAKE_REQUIRE_SLURM=1 makes it a
# failure, not a skip, when this machine cannot run one.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

# munged wants a short path that everybody may enter, which $TMPDIR need not be.
cluster=$(mktemp -d /tmp/citybake-cluster.XXXXXX)
chmod 755 "$cluster"
build_pid=

# Our own tasks are the only processes that were given this test's scene and a shard.
# Each entry is a process id and its parent's.
find_workers() {
    # shellcheck disable=SC2009 # pgrep takes no fixed string, and prints no parent.
    mapfile -t workers < <(ps -ww -eo pid=,ppid=,args= | grep -F -- "$scratch" |
        awk '/ build --shard / { print $1, $2 }')
}

finish() {
    if [[ -n $build_pid ]]; then
        kill "$build_pid" || true
    fi
    if [[ -e $cluster/slurm.conf ]]; then
        "$source_dir/scripts/cluster" down "$cluster"
    fi
    find_workers
    for worker in "${workers[@]}"; do
        kill "${worker% *}" || true
    done
    rm -rf "$cluster" "$scratch"
}
trap finish EXIT

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
export SLURM_CONF=$cluster/slurm.conf
code=0
"$source_dir/scripts/cluster" up "$cluster" >log 2>&1 || code=$?
if [[ $code == 3 && -z ${CITYBAKE_REQUIRE_SLURM:-} ]]; then
    skip "$(cat log)"
fi
[[ $code == 0 ]] || fail "$(cat log)"

eventually() {
    local end=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < end)) || fail "waited a minute for: $*"$'\n'"$(cat log)"
        sleep 0.1
    done
}

# usage: tasks_number COUNT [SQUEUE_OPTION]
tasks_number() {
    [[ $(squeue --noheader --array "${@:2}" | wc -l) == "$1" ]]
}

workers_number() {
    find_workers
    ((${#workers[@]} == $1))
}

# Starts a farm build and returns once its tasks are queued, with the partition closed to them. The
# scene has been checked by then, so a test may put something else in its place.
queue_build() {
    scontrol update PartitionName=main State=DOWN
    cp "$scratch/scene.json" "$scene"
    set -m # Or the shell would have a background job ignore Ctrl-C.
    "$citybake" build "$scene" --farm slurm --farm-shards 3 "$@" >out 2>log &
    build_pid=$!
    set +m
    eventually tasks_number 3
}

# Lets two tasks start, and holds them both where they open the scene.
hold_two_workers() {
    rm "$scene"
    mkfifo "$scene"
    scontrol update PartitionName=main State=UP
    eventually workers_number 2
}

# usage: ends_with EXIT_CODE
ends_with() {
    local code=0
    wait "$build_pid" || code=$?
    build_pid=
    [[ $code == "$1" ]] || fail "the build's exit code was $code, not $1:"$'\n'"$(cat log)"
}

{
    echo '{"version": 1, "objects": [{"type": "box", "size": [380, 1, 250], "position": [192, 0, 128]}'
    for i in $(seq 120); do
        echo ", {\"type\": \"box\", \"size\": [6, 9, 4], \"yaw\": $((i * 7)),"
        echo "   \"position\": [$((10 + i * 37 % 360)), 5, $((10 + i * 53 % 230))]}"
    done
    echo ']}'
} >scene.json
quietly "$citybake" build scene.json -o local --no-cache

# The origins name the scene's file, which has another name here.
equals_local() {
    diff -r --exclude='*.cborigins' "$1" "$scratch/local"
}

# Every path holds what a shell, or Slurm's patterns for file names, would act on.
# shellcheck disable=SC2016
awkward='a b'\''"$HOME `echo`;*%j%A é'
mkdir "$awkward" && cd "$awkward"
scene="$PWD/$awkward.json"
cache="-$awkward\\n cache"
cp "$citybake" "$awkward"
citybake=./$awkward

echo "A killed worker and a killed script are tried again, and the world is the local one"
queue_build -o world --cache="$cache" --json --farm-partition main --farm-account "art team" \
    --farm-time 7 --farm-threads 1
squeue --noheader --format='%P|%a|%l|%c' >asked
contains asked "main|art team|7:00|1"
hold_two_workers
cp "$scratch/scene.json" whole
mv whole "$scene"
read -r first _ <<<"${workers[0]}"
read -r second its_script <<<"${workers[1]}"
kill -KILL "$first" "$its_script" "$second"
ends_with 0
contains log "again: it was ended by signal 9"
contains log "again: it did not finish"
contains out '"cached":0'
if grep "baked here" log; then
    fail "the farm left work undone"
fi
equals_local world || fail "the farm's world differs from a local one"

echo "With everything in the cache, nothing is submitted"
before=$(squeue --noheader --array --states=all | wc -l)
quietly "$citybake" build "$scene" -o again --cache="$cache" --farm slurm
tasks_number "$before" --states=all || fail "a job was submitted"
equals_local again || fail "the cached world differs from a local one"

echo "Ctrl-C cancels running and pending tasks"
queue_build -o never --cache empty
hold_two_workers
kill -INT -- "-$build_pid"
ends_with 130
eventually tasks_number 0
eventually workers_number 0
rm "$scene"

echo "A task's own error fails the build, and the last world stays"
queue_build -o world --cache empty
echo '{"version": 1, "objects": [{"type": "mesh", "file": "lost.obj"}]}' >"$scene"
scontrol update PartitionName=main State=UP
ends_with 2
contains log lost.obj
eventually tasks_number 0
equals_local world || fail "a failed build changed the world"

echo "What Slurm refuses, or would never start, is reported"
cp "$scratch/scene.json" "$scene"
refused=(build "$scene" -o never --cache empty --farm slurm)
"$citybake" "${refused[@]}" --farm-partition nowhere 2>log &
build_pid=$!
ends_with 3
contains log "invalid partition"
"$citybake" "${refused[@]}" --farm-time 2-0 2>log &
build_pid=$!
ends_with 2
contains log "lower --farm-time"
eventually tasks_number 0
[[ ! -e never ]] || fail "a build that did not finish wrote a world"
