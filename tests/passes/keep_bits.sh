# A negation is done in integers only where its result's bits are looked at.
. "$(dirname "$0")/../support/dumps.sh"

module compute <<'END'
workgroup 1 1 1
storage 0 write
%x = GetCbufF32 0, 0
%y = GetCbufF32 0, 4
%seen = FPNeg32 %x
%seen_bits = BitCastU32F32 %seen
WriteStorage32 0, 0, %seen_bits
%unseen = FPNeg32 %y
%sine = FPSin %unseen
%sine_bits = BitCastU32F32 %sine
WriteStorage32 0, 4, %sine_bits
END
for level in -O0 -O1; do
    after retype $level
    count 2 negate
    after keep-bits $level
    count 1 negate
    count 1 'xor %[0-9]+, 0x80000000u'
done
