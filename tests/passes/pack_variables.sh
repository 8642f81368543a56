# A vector that a loop carries stays one, and what follows the loop reads the same variable.
. "$(dirname "$0")/../support/dumps.sh"

module fragment <<'END'
%count = GetCbufU32 0, 16
%x = GetCbufF32 0, 0
%y = GetCbufF32 0, 4
$entry:
loop
  %index = Phi U32 [0, $entry], [%next, $body]
  %red = Phi F32 [1.0, $entry], [%more_red, $body]
  %green = Phi F32 [2.0, $entry], [%more_green, $body]
  %done = UGreaterThanEqual %index, %count
  $head:
  break %done
  $body:
  %more_red = FPMul32 %red, %x
  %more_green = FPMul32 %green, %y
  %next = IAdd32 %index, 1
repeat true
%last_red = Phi F32 [%red, $head], [%more_red, $body]
%last_green = Phi F32 [%green, $head], [%more_green, $body]
SetFragColor 0, 0, %last_red
SetFragColor 0, 1, %last_green
END
after vectorise
count 2 'float = variable'
after pack-variables
count 0 'float = variable'
count 1 'float2 = variable'
