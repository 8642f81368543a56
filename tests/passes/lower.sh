# What the builder makes of a module as lowering adds it.
. "$(dirname "$0")/../support/dumps.sh"

# Constants fold, casts cancel and equal nodes are one; at -O0 only the first holds.
module fragment <<'END'
%x = GetCbufF32 0, 0
%bits = BitCastU32F32 %x
%again = BitCastF32U32 %bits
%six = FPMul32 2.0, 3.0
%first = FPMul32 %x, %six
%second = FPMul32 %again, 6.0
SetFragColor 0, 0, %first
SetFragColor 0, 1, %second
END
after lower
count 1 '= multiply %[0-9]+, 6\.0$'
lacks out bitcast
after lower -O0
count 2 '= multiply %[0-9]+, 6\.0$'
count 2 bitcast

# An index that cannot leave the buffer has no guard, and one that can has.
indexed() {
    module fragment <<END
%sample = SampleId
%index = BitwiseAnd32 %sample, $1
%offset = ShiftLeftLogical32 %index, 4
%x = GetCbufF32 0, %offset
SetFragColor 0, 0, %x
END
    after lower
}
indexed 3
lacks out 'minimum|select'
indexed 7
has out 'minimum %[0-9]+, 3u'

# An `if` with a little arithmetic becomes a select.
module fragment <<'END'
$before:
%x = GetCbufF32 0, 0
%is_small = FPOrdLessThan32 %x, 1.0
if %is_small
$inside:
%double = FPAdd32 %x, %x
endif
%y = Phi F32 [%double, $inside], [%x, $before]
SetFragColor 0, 0, %y
END
after lower
has out select
lacks out '^if|phi'
after lower -O0
has out phi

# Two `if`s on a condition and its negation are one.
module fragment <<'END'
$1:
%x = GetCbufF32 0, 0
%is_small = FPOrdLessThan32 %x, 1.0
%place = CompositeConstructF32x2 %x, %x
if %is_small
$2:
%texel = ImageSampleImplicitLod 0, %place, _, _
%red = CompositeExtractF32x4 %texel, 0
endif
$3:
%first = Phi F32 [%red, $2], [0.0, $1]
%is_large = LogicalNot %is_small
if %is_large
$4:
endif
%second = Phi F32 [%x, $4], [%first, $3]
SetFragColor 0, 0, %second
END
after lower
count 1 '^if'
lacks out select

# Many accesses over many buffers are one node each, and a few are not.
accesses() {
    {
        echo 'workgroup 1 1 1'
        echo 'cbuf 1 size=256'
        for slot in $(seq 0 15); do echo "storage $slot write address=1:$((16 * slot))"; done
        for number in $(seq "$1"); do
            echo "%$number = CompositeConstructU32x2 $((4 * number)), 1"
            echo "WriteGlobal32 %$number, $number"
        done
    } | module compute
    after lower
}
accesses 100
count 100 '^ *store '
accesses 2
count 32 '^ *store '

# A product that the guest made of halves is one product again.
exits 0 translate --dump-after gather-info "$source_folder/tests/scenes/compute/optimiser/product-of-halves.scene"
count 3 '= multiply'
lacks out 'insert'
