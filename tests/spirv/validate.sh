#!/bin/sh
# validate.sh REFRACT FOLDER [OPTION...]
# Translates every scene below FOLDER with those options, and gives each module to spirv-val.
set -eu
refract=$1 folder=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Scenes of plain GLSL have no IR to translate.
grep -rlE --include='*.scene' '^shader ' "$folder" | sort >"$scratch/scenes"
count=0 refused=0
while read -r scene; do
    count=$((count + 1))
    if ! "$refract" translate --backend spirv "$@" -o "$scratch/$count-${scene##*/}.spv" "$scene" \
        >/dev/null 2>"$scratch/errors"; then
        cat "$scratch/errors"
        refused=$((refused + 1))
    fi
done <"$scratch/scenes"

# shellcheck disable=SC2016 # for the inner shell
find "$scratch" -name '*.spv' -print0 | xargs -0 -n 32 -P "$(nproc)" sh -c '
    status=0
    for module; do
        spirv-val --target-env opengl4.5 "$module" || { echo "in ${module##*/}"; status=1; }
    done
    exit $status' sh
echo "$(find "$scratch" -name '*.spv' | wc -l) valid modules from $count scenes; $refused not translated"
[ "$count" -gt 0 ] && [ "$refused" = 0 ]
