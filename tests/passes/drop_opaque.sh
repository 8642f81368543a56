# A workaround's disguise is opaque to every pass, and plain to the emitter.
. "$(dirname "$0")/../support/dumps.sh"

module fragment <<'END'
%x = GetCbufF32 0, 0
%is_large = FPUnordGreaterThan32 %x, 1.0
%bits = SelectU32 %is_large, 3, 7
%is_three = IEqual %bits, 3
%is_nan = FPIsNan32 %x
%differs = LogicalXor %is_three, %is_nan
%y = SelectF32 %differs, 2.0, 4.0
SetFragColor 0, 0, %y
END
after gather-info --set negated-comparison=on
count 1 'uint = opaque'
after drop-opaque --set negated-comparison=on
lacks out opaque
count 1 'uint = convert'
count 1 'equal %[0-9]+, 1u'
