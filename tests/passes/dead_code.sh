# Only what an effect needs is left.
. "$(dirname "$0")/../support/dumps.sh"

module fragment <<'END'
%x = GetCbufF32 0, 0
%unused = FPSin %x
%is_nan = FPIsNan32 %x
if %is_nan
%place = CompositeConstructF32x2 %x, %x
%texel = ImageSampleImplicitLod 0, %place, _, _
endif
%used = FPCos %x
SetFragColor 0, 0, %used
END
after lower -O0
has out cosine
lacks out '= sine|sample|texture|^if'

# An output goes, with all that feeds it, if the next stage does not read it.
cat >module.ir <<'END'
shader vertex
cbuf 0 size=16
%x = GetCbufF32 0, 0
%read = FPCos %x
%unread = FPSin %x
SetAttribute Generic0X, %read, 0
SetAttribute Generic1X, %unread, 0
end
shader fragment
%x = GetAttribute Generic0X, 0
SetFragColor 0, 0, %x
end
END
after lower
has out cosine
lacks out '= sine'
