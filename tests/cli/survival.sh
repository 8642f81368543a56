# survival.sh crash|hang COMMAND: when the driver does that, one item fails, and the rest go on.
. "$(dirname "$0")/../support/checks.sh"

bug=$1
if [ "$bug" = crash ]; then
    limit=300 cause='it crashed \(the process ended: Aborted\)'
else
    limit=10 cause='it hung \(no answer in 10 s; --time-limit allows more\)'
fi
cp "$source_folder/tests/survey/scenes/reversed-ramp.scene" 1.scene
cp "$edges/frag-depth.scene" 2.scene
mkdir temporary
export TMPDIR="$scratch/temporary"

check_run() {
    inject "$bug"
    for jobs in 1 2; do
        exits 1 run --time-limit $limit --jobs $jobs 1.scene 2.scene 2.scene
        has out "^FAIL 1.scene: $cause"
        ends_with '2 passed, 1 failed, 0 skipped'
    done
}

# It needs a program that reverses bits, and then one that does not.
check_fuzz() {
    seed=0 reverses=false reversed=false
    until $reversed && ! $reverses; do
        seed=$((seed + 1)) reversed=$reverses reverses=false
        exits 0 fuzz -O0 --seed $seed --count 1 --keep --out kept
        ! grep -q BitReverse32 kept/fuzz-$seed.scene || reverses=true
    done
    lost=fuzz-$((seed - 1))
    inject "$bug"
    exits 1 fuzz -O0 --time-limit $limit --seed $((seed - 1)) --count 2
    has out "^FAIL ./$lost.scene: $cause"
    ends_with '1 passed, 1 failed, 0 skipped'
    cmp "kept/$lost.scene" "$lost.scene" || fail "it did not save the program"
}

check_bench() {
    inject "$bug"
    for benchmark in --tsv --gpu --bind; do
        exits 1 bench --time-limit $limit $benchmark 1.scene 2.scene
        has err "^1.scene: $cause"
        has out '^2.scene.*[0-9]$'
        lacks out '^1.scene'
    done
}

check_phases() {
    inject "$bug"
    exits 1 bench --time-limit $limit --queue 1.scene 2.scene
    has err "^8 workers with contexts: $cause"
    has err "^baseline: blocking: $cause"
    has out '^The probes took'
    exits 1 bench --time-limit $limit --cache 1.scene 2.scene
    has err "^filling the cache: $cause"
    has out '^a cache of 20000'
}

check_drivers() {
    use_faulty_egl
    if [ "$bug" = crash ]; then
        export REFRACT_EGL_CRASHES=llvmpipe
        exits 1 run 2.scene 2.scene
        has err '^refract: opening the driver crashed'
        ends_with '0 passed, 2 failed, 0 skipped'
    else
        export REFRACT_EGL_HANGS=llvmpipe
    fi
    export LIBGL_ALWAYS_SOFTWARE=1
    exits 0 drivers --time-limit $limit
    has err "^refract: cannot open the driver 'llvmpipe': $cause"
    lacks out '^llvmpipe'
    has out '^zink'
}

# Each candidate that hangs takes the whole limit, so the scene is nearly as small as can be.
check_reduce() {
    printf '%s\n' 'scene 1' 'shader compute' 'workgroup 1 1 1' 'storage 0 write' \
        '%1 = BitReverse32 0' 'WriteStorage32 0, 0, %1' 'return' 'end' 'dispatch 1 1 1' >small.scene
    inject "$bug"
    exits 0 reduce -O0 --timeout 5 small.scene
    has out "^A $bug: (the process ended: Aborted|no answer in 5 s)\$"
    has small.reduced.scene BitReverse32
}

"check_$2"
[ -z "$(ls temporary)" ] || fail "it left a temporary folder"
