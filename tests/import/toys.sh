# A fragment shader alone is a scene of 800 by 450. PNGs count from the top.
# shellcheck source=../support/checks.sh
. "$(dirname "$0")/../support/checks.sh"

# renders FILE X Y 'R G B'
renders() {
    exits 0 run --png . "$1"
    [ "$(look "${1%.*}.png" pixel "$2" "$3")" = "$4" ] ||
        fail "pixel $2,$3 is $(look "${1%.*}.png" pixel "$2" "$3"), not $4"
}

cat >toy.glsl <<'END'
// It has no main(), and these lines are no commands:
/*
end
*/
void mainImage(out vec4 color, in vec2 place) {
    float time = iTime + float(iFrame) + iMouse.x;
    color = vec4(step(0.5, place / iResolution.xy), 0.2 + time, 0);
}
END
renders toy.glsl 0 449 '0 0 51'
renders toy.glsl 401 223 '255 255 51'
renders toy.glsl 398 223 '0 255 51'

cat >book.frag <<'END'
precision mediump float;
uniform vec2 u_resolution;
void main() { gl_FragColor = vec4(u_resolution / vec2(1000.0, 750.0), 0.0, 1.0); }
END
renders book.frag 5 5 '204 153 0'

cat >inputs.frag <<'END'
#version 300 es
precision highp float;
in vec2 uv;
out vec4 color;
void main() { color = vec4(step(0.25, uv), 0, 1); }
END
renders inputs.frag 210 440 '255 0 0'

echo 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel2, p / iChannelResolution[2].xy); }' >noise.frag
exits 0 run --png . noise.frag
[ "$(look noise.png count 0 0 800 450 0 0 0)" -lt 99 ] || fail 'the channel has no noise'

sed 's/iMouse/iRodent/' toy.glsl >bad.frag
exits 1 run bad.frag
has out "^FAIL bad.frag:6: 'iRodent' : undeclared"
printf '#define color 0.2\nvoid mainImage(out vec4 c, vec2 p) { c += color; }\n' >macro.frag
renders macro.frag 0 0 '51 51 51'
sed 's/}//' macro.frag >open.frag
exits 1 run open.frag
has out '^FAIL open.frag:2: syntax error'
echo 'void main() { gl_Position = vec4(0); }' >alone.vert
exits 1 run alone.vert
has out 'only a fragment shader'
