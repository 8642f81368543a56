# What `translate` takes, and --import on the other commands.
# shellcheck source=../support/checks.sh
. "$(dirname "$0")/../support/checks.sh"

cat >a.frag <<'END'
#version 450
layout(constant_id = 7) const float gain = 0.25;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(sin(place.x) * gain);
}
END
exits 0 translate a.frag
has out 'sin\(.*0\.25.* // lines? .*6'
cp out glsl
{ printf '\357\273\277' && sed 's/$/\r/' a.frag; } >saved.FRAG
exits 0 translate saved.FRAG
cmp out glsl || fail 'a BOM and CRLF change the result'
exits 0 translate -o - - <a.frag
cmp out glsl || fail 'standard input and output change the result'

glslangValidator -V -o a.spv a.frag >out
exits 0 translate --specialise 7=0.75 a.spv
has out 'sin\(.*0\.75'
exits 0 translate --raw - <a.spv
cp out raw
exits 0 translate --ir a.spv
has out '^shader fragment'
cp out a.ir
exits 0 translate --raw a.ir
cmp out raw || fail 'the printed IR gives other code'
exits 1 translate --entry other a.spv
has err "^a.spv: .*other"
exits 2 translate --specialise 7 a.spv
head -c 100 a.spv >cut.spv
exits 1 translate cut.spv
has err '^cut.spv: '

# The stage comes from the name, from the text, or from the option.
echo 'void main() { gl_Position = vec4(gl_VertexID); }' >b.vert
for arguments in b.vert - '--stage vertex -'; do
    # shellcheck disable=SC2086 # a list of words
    exits 0 translate --ir $arguments <b.vert
    has out '^shader vertex'
done
for version in 100 110 120 130 140 150 '150 compatibility' '300 es' '310 es' '320 es' 330 400 410 \
    '420 compatibility' 430 440 450 460 200 999; do
    printf '#version %s\nvoid main() { typo; }\n' "$version" >version.vert
    exits 1 translate version.vert
    has_under out 1
    has_under err 2
done
echo 'layout(local_size_x = 3) in; void main() {}' >c.comp.glsl
exits 0 translate c.comp.glsl
has out 'local_size_x = 3'

# An error is that of the dialect that the shader is in, at its own line.
printf '#version 450\nout vec4 c;\nvoid main() {\n c = vec4(gl_VertexIndex);\n c = typo;\n}\n' >d.vert
exits 1 translate d.vert
has err "^d.vert:5: 'typo' : undeclared"
printf 'varying vec2 texture;\nvoid main() {\n\n gl_FragColor = typo;\n}\n' >e.frag
exits 1 translate e.frag
has err "^e.frag:4: 'typo' : undeclared"
echo 'const float secret = 1;' >other.glsl
printf '#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include "other.glsl"\n' >f.frag
exits 1 translate f.frag
has err '^f.frag: .*cannot #include'

glsl_scene green.scene 'vec4(0, 1, 0, 1)'
glsl_scene typo.scene 'vec4(0, 1, 0, typo)'
exits 1 run --import typo.scene
has out "^FAIL typo.scene:10: 'typo' : undeclared"
exits 1 translate green.scene
has err 'only with --import'
exits 0 translate --import green.scene
has out '// fragment shader'
exits 0 run --import - <green.scene
ends_with '1 passed, 0 failed, 0 skipped'
exits 0 bench --import --baseline green.scene green.scene
has out '^1 of 1 scenes have a baseline'
has out '^green.scene( +[0-9.]+){6,}$'
exits 0 survey --import -o survey.json green.scene
holds survey.json '[scene("green").runs[] | select(.result == "passed") | .emitter] | unique == ["glsl", "spirv"]'

sed 's/^uniform bits i32/uniform bits f32/' "$here/gl/extensions.scene" >type.scene
sed 's/^uniform bits/uniform bytes/' "$here/gl/extensions.scene" >name.scene
for option in --import --verbose; do
    exits 1 run $option type.scene name.scene
    has out "^FAIL type.scene:2[67]: the values of the uniform 'bits' do not suit"
    has out "^FAIL name.scene:26: no 'glsl' block has the name 'bytes'"
done
