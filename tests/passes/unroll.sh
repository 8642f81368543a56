# A loop is unrolled only as far as the driver's limit on iterations demands, or else refused.
. "$(dirname "$0")/../support/dumps.sh"

counts_to() {
    module compute <<END
workgroup 1 1 1
storage 0 write
\$entry:
loop
\$body:
%i = Phi U32 [0, \$entry], [%next, \$body]
%next = IAdd32 %i, 1
%old = StorageAtomicIAdd32 0, 0, 1
%more = ULessThan %next, $1
repeat %more
END
}

counts_to 250
after unroll
has out 'loop bound 250'
count 1 atomic_add
after unroll --set loop-passes=250
count 1 atomic_add
after unroll --set loop-passes=100
count 3 atomic_add
counts_to 1000000
exits 1 translate --set loop-passes=100 module.ir
has err loop-passes
