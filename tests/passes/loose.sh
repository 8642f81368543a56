# What `!loose` and `!uniform` spare a driver that is not trusted with anything.
. "$(dirname "$0")/../support/dumps.sh"

# guarded MODIFIER: a line of each kind that has a guard.
guarded() {
    module vertex <<END
local 64
%id = GetAttributeU32 VertexId, 0
%x = GetCbufF32 0, %id $1
%y = FPMin32 %x, 1.0 $1
%z = FPSaturate32 %y $1
%sum = FPMul32 %z, %x $1
%whole = ConvertS32F32 %sum $1
%quotient = SDiv32 %id, %whole $1
%shifted = ShiftLeftLogical32 %quotient, %id $1
%field = BitFieldUExtract %shifted, %id, %whole $1
WriteLocal %id, %field $1
%word = LoadLocal %whole $1
%at = CompositeConstructU32x2 %word, %id
%texel = ImageFetch 0, %at, _, %id, _ $1
%red = CompositeExtractF32x4 %texel, 0
SetAttribute PositionX, %red, 0
END
    after gather-info --set nan-algebra=on
}
guards='select|is_nan|= size|= levels|!precise|^ *if |and %[0-9]+, 31u'
guarded ''
count 16 'store @[0-9]+, [0-9]+u, 0u'
has out "$guards"
guarded '!loose'
count 0 'store @[0-9]+, [0-9]+u, 0u'
lacks out "$guards"
# The constant buffer and the two local accesses stay in range.
count 3 'minimum %[0-9]+, [0-9]+u'
after gather-info --accuracy exact
has out select

indexed() {
    module fragment <<END
texture 1 2d count=8
%index = GetCbufU32 0, 0
%x = GetAttribute PositionX, 0
%at = CompositeConstructF32x2 %x, %x
%texel = ImageSampleImplicitLod 1[%index], %at, _, _ $1
%red = CompositeExtractF32x4 %texel, 0
SetFragColor 0, 0, %red
END
    after lower
}
indexed ''
count 8 '= sample '
indexed '!uniform'
count 1 '= sample '
has out 'minimum %[0-9]+, 7u'
