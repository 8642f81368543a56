# A phi takes the type that it is fed and used as.
. "$(dirname "$0")/../support/dumps.sh"

choice() {
    module fragment <<END
\$before:
%x = GetCbufF32 0, 0
%is_small = FPOrdLessThan32 %x, 1.0
%place = CompositeConstructF32x2 %x, %x
if %is_small
\$inside:
%texel = ImageSampleImplicitLod 0, %place, _, _
%red = CompositeExtractF32x4 %texel, 0
%bits = BitCastU32F32 %red
endif
%word = Phi U32 [%bits, \$inside], [$1, \$before]
%y = BitCastF32U32 %word
SetFragColor 0, 0, %y
END
}

choice 0x3f800000
after lower
has out 'uint = phi'
after retype
has out 'float = phi'
has out 'yield 1\.0'
lacks out bitcast
after retype -O0
has out 'uint = phi'

# A driver might flush a denormal that it gets as a float.
choice 1
after retype
has out 'uint = phi'
