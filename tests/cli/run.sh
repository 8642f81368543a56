. "$(dirname "$0")/../support/checks.sh"

mkdir -p 'my scènes/deeper' empty
cp "$edges/frag-depth.scene" 'my scènes/'
cp "$edges/frag-depth.scene" "$edges/phi-swap.scene" 'my scènes/deeper/'
echo 'not a scene' >'my scènes/notes.txt'
exits 0 run --png pictures/new --jobs 2 --reprint 'my scènes'
ends_with '3 passed, 0 failed, 0 skipped'
look pictures/new/frag-depth.png pixel 3 3 >out
ends_with '0 255 0'
has pictures/new/frag-depth.2.png PNG

# A failure gives the line and both values, and the other scenes still run.
sed 's/^expect color.*/expect color 1 2 2 1 0 0.5 * 1/' "$edges/frag-depth.scene" >color.scene
printf '%s\n' 'scene 1' 'buffer b 16' 'write b 4 i32 -7 f32 1.5 nan' \
    'expect buffer b 0 u32 * i32 -7 f32 1.505 nan' 'expect buffer b 0 i32 0 7' >buffer.scene
printf '%s\n' 'scene 1' 'texture t 2d r32f 2 2 1 1' 'texels t 0 f32 1 1 1 2' 'tolerance 0.9' \
    'expect texels t 0 f32 1' >texels.scene
exits 1 run color.scene buffer.scene texels.scene missing.scene empty "$edges/negate.scene"
has out "^FAIL color.scene:$(wc -l <color.scene): pixel 1,2: expected 0 0.5 \* 1, got 0 1 0 1"
has out "^FAIL buffer.scene:5: buffer 'b' at byte 4: expected 7 .*, got -7 "
has out "^FAIL texels.scene:5: texel 1,1,0 of 't' at byte 0: expected 1 .*, got 2 "
has out '^FAIL missing.scene: cannot read it'
has out '^FAIL empty: the folder holds no'
ends_with '1 passed, 5 failed, 0 skipped'

# Outliers are a share of the rectangle.
printf '%s\n' 'scene 1' 'texture t 2d r8 4 1 1 1' 'texels t 0 u8 0 0 0 9' 'target t' 'outliers 0.25' \
    'expect pixels 0 0 4 1 hex 000000ff000000ff000000ff000000ff' 'expect color 1 0 3 1 0 0 0 1' >few.scene
exits 1 run few.scene
has out '^FAIL few.scene:7: pixel 3,0:.*1 of 3'

# Bad IR, a slot that is not declared, and GLSL that the driver refuses.
printf '%s\n' 'scene 1' 'shader compute' 'workgroup 1 1 1' '%1 = IAdd33 1, 2' 'end' >ir.scene
printf '%s\n' 'scene 1' 'shader compute' 'workgroup 1 1 1' 'cbuf 1 size=4' 'return' 'end' \
    'buffer b 4' 'bind compute cbuf 2 b' >slot.scene
glsl_scene refused.scene nonsense
exits 1 run ir.scene slot.scene refused.scene
has out '^FAIL ir.scene:4: .*IAdd33'
has out '^FAIL slot.scene:8: no compute shader declares cbuf 2'
has out '^FAIL refused.scene:7: the driver refused'
has out 'error: .nonsense'
has out '^ +3  void main'

# A skip names what is missing, and is not a pass.
exits 0 run --set extensions=off "$edges/../graphics/fragment/wide-shuffle.scene" "$edges/negate.scene"
has out '^SKIP .*GL_(ARB|KHR)_'
ends_with '1 passed, 0 failed, 1 skipped'
exits 1 run --no-skips --set extensions=off "$edges/../graphics/fragment/wide-shuffle.scene" "$edges/negate.scene"
ends_with '1 passed, 1 failed, 0 skipped'
exits 1 run --set extensions=off "$edges/../graphics/fragment/wide-shuffle.scene"
has err '^refract: every scene was skipped'
ends_with '0 passed, 0 failed, 1 skipped'

# No state passes from one scene to the next.
glsl_scene messy.scene 'vec4(0, 1, 0, 1)' 'enable cull_face' 'enable rasterizer_discard' \
    'enable depth_test' 'depth_compare never' 'blend add' 'viewport 0 0 0 1 1'
exits 0 run messy.scene messy.scene "$edges/frag-depth.scene"

# The loop limit is 60,000 unless it is changed.
counting_scene() {
    printf '%s\n' 'scene 1' 'shader compute' 'workgroup 1 1 1' 'storage 0 write' 'loop' \
        '%old = StorageAtomicIAdd32 0, 0, 1' '%more = ULessThan %old, 63000' 'repeat %more' 'return' \
        'end' 'buffer b 4' 'bind compute storage 0 b' 'dispatch 1 1 1' "expect buffer b 0 u32 $1" >loop.scene
}
counting_scene 60001
exits 0 run loop.scene
counting_scene 11
exits 0 run --loop-limit 10 loop.scene
counting_scene 63001
exits 0 run --loop-limit=0 loop.scene

grep -v '^expect' "$edges/negate.scene" >silent.scene
exits 0 run silent.scene "$edges/negate.scene"
has out '^UNCHECKED silent.scene'
lacks out negate
ends_with '2 passed, 0 failed, 0 skipped'

# A scene may choose its back end, unless the command does. This bug is only in GLSL.
sed '/^scene/a backend spirv' "$source_folder/tests/scenes/workarounds/negation.scene" >chosen.scene
with_bugs negation exits 0 run --set negation=off chosen.scene
with_bugs negation exits 1 run --set negation=off --backend glsl chosen.scene
sed '/^scene/a unoptimised' "$edges/negate.scene" >chosen.scene
exits 0 translate --raw -O0 "$edges/negate.scene" -o wanted.glsl
exits 0 translate --raw chosen.scene -o chosen.glsl
cmp -s wanted.glsl chosen.glsl || fail "the scene was optimised"

# The interpreter takes no compute shader.
exits 0 run --interpret "$edges/frag-depth.scene" "$edges/negate.scene"
has out '^SKIP .*negate.scene.*declines.*stages'
ends_with '1 passed, 0 failed, 1 skipped'
exits 0 run --interpret-only vertex "$edges/frag-depth.scene"
exits 0 run --interpret-only fragment "$edges/frag-depth.scene"
exits 2 run --interpret-only geometry loop.scene
exits 2 run --interpret --backend reference loop.scene
has err 'the interpreter runs on a driver'

exits 2 run --driver lvmpipe loop.scene
has err "unknown driver 'lvmpipe'; did you mean 'llvmpipe'"
ends_with '0 passed, 1 failed, 0 skipped'
exits 2 run
exits 2 run --acuracy exact loop.scene
has err "did you mean '--accuracy'"
exits 2 run --loop-limit -1 loop.scene
exits 2 run --time-limit 0 loop.scene
has err '--time-limit is from 1 to 86400'
exits 2 rnu
exits 0 run --help
has out '--png DIR'
