# What a module asks of a profile.
. "$(dirname "$0")/../support/checks.sh"

compute() {
    printf '%s\n' 'shader compute' 'workgroup 8 1 1' 'storage 0 write' "$@" 'return' 'end' >module.ir
}

compute 'shared 131072' '%1 = LoadSharedU32 0' 'WriteStorage32 0, 0, %1'
exits 0 translate --set shared-bytes=98304 module.ir
exits 1 translate --set shared-bytes=32768 module.ir
has err 'needs 131072 shared-bytes'

compute 'local 4096' loop '%1 = LoadStorage32 0, 0' 'WriteLocal %1, 1' '%2 = LoadLocal 7' \
    '%3 = IEqual %2, 0' 'repeat %3'
exits 0 translate --set local-bytes=4096 module.ir
exits 1 translate --set local-bytes=4092 module.ir
has err local-bytes

# An endless loop ends by default, and sooner where each iteration holds a long bounded loop.
endless() {
    wanted=$1
    shift
    compute '%ids = LocalInvocationId' '%x = CompositeExtractU32x3 %ids, 0' '%idle = INotEqual %x, 0' \
        'if %idle' return endif loop '%old = StorageAtomicIAdd32 0, 0, 1' "$@" 'repeat true'
    { echo 'scene 1' && cat module.ir && printf '%s\n' 'buffer out 4' 'bind compute storage 0 out' \
        'dispatch 1 1 1' "expect buffer out 0 u32 $wanted"; } >endless.scene
}
endless 1048577
exits 0 run --no-skips --loop-limit 0 endless.scene
exits 0 translate --loop-limit 4294967295 module.ir
lacks out break
# shellcheck disable=SC2016 # labels
endless 0 '$a:' loop '$b:' '%i = Phi U32 [0, $a], [%n, $b]' '%n = IAdd32 %i, 1' \
    '%c = ULessThan %n, 4096' 'repeat %c'
exits 0 translate --loop-limit 0 module.ir
has out '== 4096u'
lacks out 1048576

fragment() { printf '%s\n' 'shader fragment' 'cbuf 0 size=64' 'texture 0 2d' "$@" 'end' >module.ir; }

fragment '%1 = ShuffleButterfly 7, 1, 31, 0' '%2 = GetInBoundsFromOp %1' '%3 = LaneId'
exits 0 translate module.ir
lacks out '^#extension'

fragment '%1 = ShuffleButterfly 7, 1, 31, 0' '%2 = GetInBoundsFromOp %1' 'if %2' \
    'SetFragColor 0, 0, 1.0' 'endif'
exits 1 translate module.ir
has err GL_ARB_shader_ballot
exits 1 translate --set extensions=on --set subgroup-size=128 module.ir
has err subgroup-size

compute '%1 = StorageAtomicIAdd64 0, 0, 1' '%2 = StorageAtomicIAdd64 0, 8, 1'
exits 0 translate module.ir
lacks out atomicCompSwap
compute '%1 = StorageAtomicIAdd64 0, 0, 1' '%2 = StorageAtomicXor64 0, 0, 1'
exits 0 translate module.ir
has out atomicCompSwap

# Paths that no CPU driver takes by itself. Half of the supposed 64 lanes or more are inactive.
scenes=$edges/../compute
exits 0 run --set subgroup-size=64 "$scenes/warp/shuffles.scene" "$scenes/warp/votes.scene"
has out ' 0 failed, 0 skipped'
exits 0 run --no-skips --set subgroup-size=4 "$scenes/../graphics/fragment/wide-shuffle.scene"
exits 0 run --set storage-blocks=1 "$scenes/atomic/wide-unused.scene"
has out '^1 passed'
exits 1 translate --set stages-without-storage=32 "$scenes/atomic/wide-unused.scene"
has err 'storage-blocks, and the driver has 0'
exits 0 translate --set stages-without-storage=31 "$scenes/atomic/wide-unused.scene"
exits 0 run --set shared-bytes=32 "$scenes/atomic/shared-contention.scene"
has out '^1 passed'

# Limits of the driver are refused by name, unless the code that exceeds them is dead.
fragment '%x = GetCbufF32 0, 0' '%c = FPIsNan32 %x' 'loop' 'if %c' 'DemoteToHelperInvocation' \
    'endif' 'repeat false'
exits 0 translate --set nesting=2 module.ir
exits 1 translate --set nesting=1 module.ir
has err 'module.ir:7:.*nests more than 1'
exits 0 translate --set textures=0 module.ir
exits 1 translate --set uniform-block-bytes=8 module.ir
has err uniform-block-bytes
printf '%s\n' 'shader geometry' 'input_topology points' 'output_topology line_strip' \
    'output_vertices 200' 'loop' 'SetAttribute Generic0X, 1.0, 0' 'EmitVertex 0' 'repeat true' 'end' >module.ir
exits 0 translate module.ir
has out 'invocations = 2'
exits 1 translate --set geometry-components=32 module.ir
has err 'needs 1600 geometry-components'
# A shader that may see its own writes cannot run twice.
sed -i 's/^loop$/storage 0 write\n%old = StorageAtomicIAdd32 0, 0, 1\nWriteStorage32 0, 4, %old\nloop/' module.ir
exits 1 translate module.ir
has err 'needs 1600 geometry-components'

# With no extension and no primitive, nothing can pick a vertex shader's layer.
printf '%s\n' 'shader vertex' 'SetAttribute Layer, 0.0, 0' 'end' >module.ir
exits 1 translate --set extensions=off module.ir
has err GL_ARB_shader_viewport_layer_array
