#!/bin/sh
# fuzz.sh BUILD TARGET [LIBFUZZER_OPTION...]: builds a target with ASan and UBSan, and runs it.
# Findings are saved in BUILD. With -runs it starts from the seeds alone, so that the run repeats;
# otherwise it goes on from the inputs that earlier runs kept.
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$1 target=$2
shift 2

[ -f "$build/build.ninja" ] || cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING \
    -DREFRACT_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Fuzz \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
        -fno-sanitize-recover=all -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
cmake --build "$build" --target "fuzz_$target"

cd "$build"
rm -rf seeds quick
./write_seeds seeds "$source/tests/scenes"
cp -r "$source/tests/survey/stored" seeds/survey
cp -r seeds/ir seeds/bytecode
mkdir seeds/spirv
for program in "$source"/tests/reader/programs/*.comp "$source"/tests/fuzz/shaders/*; do
    glslangValidator --quiet -V --target-env spirv1.3 -o "seeds/spirv/${program##*/}" "$program"
done
case $target in
survey | spirv) longest=100000 ;;
*) longest=4096 ;;
esac
case "$*" in
*-runs=*) kept=quick ;;
*) kept=kept/$target ;;
esac
mkdir -p "$kept"
exec "./fuzz_$target" -max_len="$longest" -timeout=60 -rss_limit_mb=3072 -print_funcs=0 -verbosity=0 \
    -error_exitcode=1 -print_final_stats=1 -artifact_prefix="$target-" "$@" "$kept" "seeds/$target"
