# Equal operations on the components of a vector become one.
. "$(dirname "$0")/../support/dumps.sh"

module fragment <<'END'
%x = GetCbufF32 0, 0
%y = GetCbufF32 0, 4
%z = GetCbufF32 0, 8
%scale = GetCbufF32 0, 16
%red = FPMul32 %x, %scale
%green = FPMul32 %y, %scale
%blue = FPMul32 %z, %scale
%alpha = FPSin %x
SetFragColor 0, 0, %red
SetFragColor 0, 1, %green
SetFragColor 0, 2, %blue
SetFragColor 0, 3, %alpha
END
after keep-bits
count 3 'float = multiply'
after vectorise
count 1 multiply
has out 'float3 = multiply'
has out 'float = sine'
after vectorise -O0
count 3 'float = multiply'

# A product that needs another cannot share its vector.
module fragment <<'END'
%x = GetCbufF32 0, 0
%scale = GetCbufF32 0, 16
%red = FPMul32 %x, %scale
%green = FPMul32 %red, %scale
SetFragColor 0, 0, %red
SetFragColor 0, 1, %green
END
after vectorise
count 2 'float = multiply'

# The four rows of a matrix are one vector, and it stays precise before the rasteriser.
exits 0 translate --dump-after vectorise --stage vertex "$edges/../graphics/state/invariant-position.scene"
has out 'float4 = fma .* !precise$'
lacks out 'float = fma'
