# A loose shader gets GLSL's dot and pow back, and another only dot, where the driver's is fused.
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
    shift
    exits 0 translate "$@" module.ir
}
with_modifier '!loose'
count 1 'pow\(dot\('
lacks out 'fma|log2'
with_modifier ''
lacks out 'dot|pow'
with_modifier '' --set fused-dot=1
count 1 'dot\('
lacks out pow
