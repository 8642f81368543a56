# An unrolled loop is rolled up where its iterations allow, and gives the same bits.
. "$(dirname "$0")/../support/dumps.sh"

# blur FILE TAPS LAST [ODD]: each tap has its own weight. Every third takes a texel of 1 or 3 in a
# branch, and the others 0.5. Green is tap LAST's sum. Tap ODD subtracts.
blur() {
    awk -v taps="$2" -v last="$3" -v odd="${4:-0}" 'BEGIN {
        print "scene 1\nshader vertex\n%x = GetAttribute Generic0X, 0\n%y = GetAttribute Generic0Y, 0"
        print "SetAttribute PositionX, %x, 0\nSetAttribute PositionY, %y, 0\nend\nshader fragment"
        print "cbuf 0 size=16\ntexture 0 2d\n%u0 = GetCbufF32 0, 0\n%sum0 = GetCbufF32 0, 4\n%step = GetCbufF32 0, 8"
        for (tap = 1; tap <= taps; tap++) {
            weight = (tap == odd ? -1 : 1) * (tap + 1)
            printf "%%u%d = FPAdd32 %%u%d, %%step\n%%at%d = CompositeConstructF32x2 %%u%d, 0.5\n", tap, tap - 1, tap, tap
            printf "%%near%d = FPOrdLessThan32 %%step, %s\n$before%d:\nif %%near%d\n$then%d:\n", tap, tap % 3 ? -tap : tap, tap, tap, tap
            printf "%%texel%d = ImageSampleExplicitLod 0, %%at%d, 0.0, _\n", tap, tap
            printf "%%red%d = CompositeExtractF32x4 %%texel%d, 0\nendif\n", tap, tap
            printf "%%tap%d = Phi F32 [%%red%d, $then%d], [0.5, $before%d]\n", tap, tap, tap, tap
            if (tap == odd) printf "%%sum%d = FPAdd32 %%sum%d, %d\n", tap, tap - 1, weight
            else printf "%%sum%d = FPFma32 %%tap%d, %d, %%sum%d\n", tap, tap, weight, tap - 1
            sums[tap] = sum += weight * (tap == odd ? 1 : tap % 3 ? 0.5 : tap % 2 ? 3 : 1)
        }
        printf "SetFragColor 0, 0, %%sum%d\nSetFragColor 0, 1, %%sum%d\nend\n", taps, last
        print "buffer corners 24\nwrite corners 0 f32 -1 -1 3 -1 -1 3\nattribute 0 corners f32x2 0 0"
        print "buffer data 16\nwrite data 0 f32 0.25 0 0.5\nbind fragment cbuf 0 data"
        print "texture row 2d r32f 2 1 1 1\ntexels row 0 f32 1 3\nsampler wrap wrap=repeat"
        print "bind fragment texture 0 row wrap\ntexture sums 2d rg32f 1 1 1 1\ntarget sums"
        print "draw triangles 0 3\ntolerance 0\nexpect texels sums 0 f32", sums[taps], sums[last]
    }' >"$1"
}

# rolls FILE LOOPS MOST_SAMPLES
rolls() {
    exits 0 translate --dump-after reroll --stage fragment "$1"
    count "$2" '^loop'
    [ "$(grep -c sample_level out)" -le "$3" ] || fail "too many samples are left"
    for backend in glsl spirv; do
        exits 0 run --no-skips --backend $backend "$1"
    done
}

blur whole.scene 30 30
rolls whole.scene 1 3
blur used-later.scene 30 12
rolls used-later.scene 1 14
blur broken.scene 30 30 15
rolls broken.scene 2 6
blur short.scene 3 3
rolls short.scene 0 3

# Random loops. Enough of them must be rolled up, and be long, for the run to show anything.
python3 "$source_folder/tests/passes/write_unrolled.py" random 60
for state in on off; do
    for scene in random/*.scene; do
        "$BINARIES/refract" translate --set unrolled-again=$state --dump-after reroll "$scene"
    done >$state.core
    GALLIVM_PERF=nopt exits 0 run --no-skips --set unrolled-again=$state \
        --set local-tables=$state random
done
[ "$(grep -c '^loop' off.core)" -ge 40 ] || fail "few loops are rolled up"
[ "$(grep -c 'read @[0-9]*, %' off.core)" -ge 20 ] || fail "few loops move through the cbuf"
[ "$(grep -c opaque on.core)" -ge "$(($(grep -c opaque off.core) + 8))" ] || fail "few counters are hidden"
