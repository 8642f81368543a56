# A constant buffer is declared only as far as it may be read.
. "$(dirname "$0")/../support/dumps.sh"

read_at() {
    module fragment <<END
%sample = SampleId
%x = GetCbufF32 0, $1
SetFragColor 0, 0, %x
END
}

read_at 20
after retype
has out 'float4\[4\] = uniform'
after trim-cbufs
has out 'float4\[2\] = uniform'
read_at %sample
after trim-cbufs
has out 'float4\[4\] = uniform'
