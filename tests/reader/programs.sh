# programs.sh FILE: runs one of programs/, in each version of SPIR-V that can hold it, and after
# spirv-opt. Its comments that start with a colon are commands for the scene, with the dispatch.
. "$(dirname "$0")/../support/checks.sh"
program=$here/programs/$1

write_scene() {
    echo "scene 1"
    echo "spirv compute $(od -An -v -tx1 "$1" | tr -d ' \n')"
    printf '%s\n' 'buffer checks 16' 'write checks 8 i32 1' 'bind all storage 0 checks' 'tolerance 0'
    sed -n 's/^[/;]*: //p' "$program" | grep . || echo 'dispatch 1 1 1'
    echo 'expect buffer checks 0 u32 0 1'
}

case $1 in
*.spvasm) spirv-as --target-env spv1.0 -o 1.0.spv "$program" ;;
*)
    for version in 1.3 1.6; do
        glslangValidator --quiet -g -V --target-env "spirv$version" -o "$version.spv" "$program"
    done
    spirv-opt --scalar-block-layout -O -o optimised.spv 1.3.spv
    ;;
esac
for module in *.spv; do
    spirv-val --scalar-block-layout "$module"
    write_scene "$module" >"$module.scene"
done
exits 0 run --no-skips --reprint .
