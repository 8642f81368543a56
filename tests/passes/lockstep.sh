# Masks and exchanges appear only where a shader needs them and the driver lacks warps of 32 lanes.
. "$(dirname "$0")/../support/dumps.sh"

compute() {
    module compute <<END
workgroup 16 4 1
shared 1024
storage 0 write
%ids = LocalInvocationId
%x = CompositeExtractU32x3 %ids, 0
%y = CompositeExtractU32x3 %ids, 1
%row = IMul32 %y, 16
%i = IAdd32 %row, %x
%at = ShiftLeftLogical32 %i, 2
%above = IAdd32 %at, 256
%mirror = ISub32 252, %at
$(printf '%s\n' "$@")
WriteStorage32 0, %at, %result
END
}

on_whole_warps() { after lockstep --set extensions=on --set subgroup-size=32; }

# Lanes keep to their own words between barriers, in a loop that all leave together.
compute '%n = GetCbufU32 0, 0' loop 'WriteSharedU32 %at, %i' 'WriteSharedU32 %above, %i' Barrier \
    '%result = LoadSharedU32 %mirror' Barrier '%k = GetRegister 0' '%next = IAdd32 %k, 1' \
    'SetRegister 0, %next' '%more = ULessThan %next, %n' 'repeat %more'
after keep-bits
mv out before
after lockstep
cmp -s before out || fail "it changed the code"
count 2 barrier

compute 'WriteSharedU32 %at, %i' '%result = LoadSharedU32 %mirror'
after lockstep
count 1 '^ *barrier'
on_whole_warps
count 0 '^ *barrier'
count 1 warp_barrier

# With all lanes active, a shuffle is one exchange.
compute '%result = ShuffleButterfly %i, 16, 31, 0'
after lockstep
count 1 barrier
lacks out 'shuffle|ballot|atomic'
on_whole_warps
count 0 barrier

compute '%leaves = IEqual %x, 3' 'if %leaves' return endif Barrier '%result = LoadSharedU32 %at'
after lockstep
lacks out return
on_whole_warps
has out return
