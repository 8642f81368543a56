# A loose shader gets dot and pow back, and no other does.
. "$(dirname "$0")/../support/dumps.sh"

with_modifier() {
    sed "/^%/s/\$/ $1/" <<'END' | module fragment
%x = GetAttribute Generic0X, 0
%y = GetAttribute Generic0Y, 0
%u = GetCbufF32 0, 0
%v = GetCbufF32 0, 4
%first = FPMul32 %x, %u
%sum = FPFma32 %v, %y, %first
%logarithm = FPLog2 %sum
%exponent = FPMul32 %logarithm, 2.5
%power = FPExp2 %exponent
SetFragColor 0, 0, %power
END
    after restore-functions
}
with_modifier '!loose'
count 1 'float = dot'
count 1 'float = power'
lacks out 'fma|log2'
with_modifier ''
lacks out 'dot|power'
