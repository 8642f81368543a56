# That the passes do their work. The scenes check that what comes out is right.
# shellcheck disable=SC2016 # the IR's labels start with a dollar sign
. "$(dirname "$0")/../support/checks.sh"

scenes=$edges/..
count() { [ "$(grep -Eo -- "$2" out | wc -l)" = "$1" ] || fail "not $1 of /$2/"; }

# A matrix's four rows are one vector, and an output that nothing reads is gone.
exits 0 translate "$scenes/graphics/state/invariant-position.scene"
count 2 'fma\(in0\.zzzz, c0_0\[2\]'
count 3 'out vec4 out0'
exits 0 translate -O0 "$scenes/graphics/state/invariant-position.scene"
lacks out 'zzzz'

# NVIDIA would misread a vector of a factor and another lane's product.
exits 0 translate "$scenes/graphics/fragment/moved-lane.scene"
has out 'fma\(vec3\('
lacks out 'vec3\(t[0-9]+, t[0-9]+\.'

fragment() { printf '%s\n' 'shader fragment' 'cbuf 0 size=64' 'texture 0 2d' "$@" 'end' >module.ir; }

# Phis take the type that they are used as, and two `if`s on one condition are one.
fragment '$1:' '%x = GetCbufF32 0, 0' '%bits = BitCastU32F32 %x' '%c = FPOrdLessThan32 %x, 1.0' \
    '%uv = CompositeConstructF32x2 %x, %x' \
    'if %c' '$2:' '%1 = ImageSampleImplicitLod 0, %uv, _, _' '%2 = CompositeExtractF32x4 %1, 0' \
    '%3 = BitCastU32F32 %2' 'endif' '$3:' '%4 = Phi U32 [%3, $2], [0, $1]' '%n = LogicalNot %c' \
    'if %n' '$4:' 'endif' '%5 = Phi U32 [%bits, $4], [%4, $3]' \
    '%6 = BitCastF32U32 %5' 'SetFragColor 0, 0, %6'
exits 0 translate module.ir
lacks out 'Bits|uint|\?'
count 1 'if \('

# An index that cannot leave the buffer has no guard, and one that can has.
indexed() {
    fragment '%i = SampleId' "%j = BitwiseAnd32 %i, $1" '%at = ShiftLeftLogical32 %j, 4' \
        '%x = GetCbufF32 0, %at' 'SetFragColor 0, 0, %x'
    exits 0 translate module.ir
}
indexed 3
lacks out 'min\('
indexed 7
has out 'min\('

# Where the hardware is right, a minimum of run-time values needs no test for NaN.
fragment '%x = GetCbufF32 0, 0' '%y = FPMin32 %x, 2.0' 'SetFragColor 0, 0, %y'
exits 0 translate --set nan-min-max=off module.ir
lacks out isnan
exits 0 translate --set nan-min-max=on module.ir
has out isnan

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
exits 1 translate module.ir
has err 'needs 1600 geometry-components'
