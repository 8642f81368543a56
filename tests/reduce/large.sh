# A random program of over 1,000 lines, on a driver that reverses bits wrongly.
. "$(dirname "$0")/../support/checks.sh"

# Among this many programs, some are sure to depend on that.
with_bugs miscompile exits 1 fuzz --length 1000 --count 4 --out found
set -- found/*.scene
large=$1
[ "$(wc -l <"$large")" -gt 1000 ] || fail "$large is too small to start from"

with_bugs miscompile exits 0 reduce "$large" -o small.scene
has out '^A wrong result: buffer'
has_under small.scene 30
has small.scene BitReverse32
has small.shader_test bitfieldReverse
with_bugs miscompile exits 1 run small.scene
exits 0 run --no-skips small.scene
