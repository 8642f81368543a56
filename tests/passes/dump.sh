# The form of a dump, and the names of the passes.
. "$(dirname "$0")/../support/dumps.sh"

module compute <<'END'
workgroup 1 1 1
storage 0 write
$before:
%limit = GetCbufU32 0, 4
loop
%count = Phi U32 [0, $before], [%next, $again]
$again:
%next = IAdd32 %count, 1
%goes_on = ULessThan %next, %limit
repeat %goes_on
%number = ConvertF32U32 %next
%half = FPMul32 %number, 0.5 !precise
%bits = BitCastU32F32 %half
WriteStorage32 0, 0, %bits
END
after lower --loop-limit 4294967295
cat >expected <<'END'
core compute
@2: uint4[4] = uniform slot 0
@3: uint = variable 0u
@4: uint = variable 0u
@5: uint[] = storage slot 0
%2: uint4 = read @2, 0u
%3: uint = swizzle %2.y
loop
  %5: uint = load @3
  %7: uint = add %5, 1u
  store @4, _, %7
  %9: bool = less %7, %3
  store @3, _, %7
  %11: bool = not %9
  break %11
end_loop
%14: uint = load @4
%15: float = convert %14
%17: float = multiply %15, 0.5 !precise
%18: uint = bitcast %17
%19: int = length @5
%20: uint = bitcast %19
%21: bool = less 0u, %20
if %21
  store @5, 0u, %18
else
end_if
END
diff expected out >err || fail "the dump has changed"

# Every pass that the message lists gives a dump, as text also for SPIR-V.
exits 2 translate --dump-after vectorize module.ir
has err "there is no pass 'vectorize'; the passes are lower, .*vectorise, .*loop-exit, "
passes=$(sed 's/.*the passes are //; s/,//g' err)
for name in $passes; do
    after "$name" --backend spirv --set extensions=on
    has out '^core compute'
done
