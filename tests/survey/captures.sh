# Scenes that expect nothing: how their pictures are judged, and how a survey gives them back.
. "$(dirname "$0")/../support/checks.sh"

# Each picture is white left of an edge, and then grey.
picture() {
    glsl_scene "$1.scene" "$2"
    sed -i '/^expect/d; s/^size.*/size 64 64/' "$1.scene"
}
picture plain 'vec4(gl_FragCoord.x < 32 ? 1 : 0.5)'
picture rounded 'vec4(gl_FragCoord.x < 32 ? 1 : 0.508)'
picture edge 'vec4(gl_FragCoord.x < 33 ? 1 : 0.5)'
picture speck 'vec4(gl_FragCoord.xy == vec2(50.5) ? 0 : gl_FragCoord.x < 32 ? 1 : 0.5)'
picture half 'vec4(gl_FragCoord.x < 32 ? 1 : 0)'
exits 0 survey plain.scene rounded.scene edge.scene speck.scene half.scene -o all.json
has out ': 0 passed, 5 unchecked'

# drew NAME PICTURE...: a survey by the device NAME, whose scenes drew those pictures instead.
drew() {
    name=$1
    shift
    jq --arg name "$name" '.driver.renderer = $name | . as $all | .scenes |= .[:$ARGS.positional | length] |
        reduce ($ARGS.positional | to_entries[]) as $one (.; .scenes[$one.key].runs =
            ($all.scenes[] | select(.name == $one.value).runs))' all.json --args "$@" >"$name.json"
}
drew good plain plain
drew noisy rounded edge
drew bad speck half
exits 0 compare good.json noisy.json
has out '^Nothing that was run looks wrong'

# Two drivers cannot outvote each other, but three can. The largest difference comes first.
exits 0 compare bad.json good.json
has out "^The driver's fault: 0"
has out '^In 2 cases .* The worst is the scene rounded: the pictures of bad and good differ in 50% of'
has out '^  scene plain, on bad, good: .* in 1 pixel, by up to 12[78] of 255'
exits 0 compare bad.json good.json noisy.json
has out '^The driver of bad seems to be at fault in 2 cases'
lacks out 'on (good|noisy)'
jq '.pictures[].color |= .[:60]' bad.json >damaged.json
exits 0 compare damaged.json good.json
has out 'picture is damaged'

# A dispatch gets the reference's results to expect.
grep -v '^expect' "$source_folder/tests/survey/scenes/reversed-word.scene" >dispatch.scene
with_bugs miscompile exits 0 survey --backend glsl dispatch.scene -o dispatch.json
exits 0 compare dispatch.json
has out '^  scene dispatch, on dispatch: fails here, and passes on the reference'
has out '^      refract reduce .* --against reference --survey dispatch.json dispatch.scene$'
with_bugs miscompile exits 0 reduce --survey dispatch.json dispatch.scene
has dispatch.reduced.scene BitReverse32
exits 1 reduce --survey dispatch.json other.scene
has err "^dispatch.json: it holds no scene called 'other.scene'"

exits 0 survey --extract back all.json
cmp -s back/half.scene half.scene || fail "the scene has changed"
exits 0 survey --extract back all.json
echo '# mine' >back/half.scene
exits 1 survey --extract back all.json
has err '^back/half.scene: another file has this name'
has back/half.scene mine
exits 2 survey --extract back
exits 0 survey --extract old "$stored/faulty.json"
with_bugs miscompile exits 1 run old/reversed-word.scene
has out '^FAIL .*expected'
exits 1 survey --extract old "$stored/sound.json"
has err 'it holds no scene'

# Odd names stay below the folder, and odd text in a command stays text.
jq '.scenes[0].name = "../up" | .scenes[1].name = "/$(echo)\\nul" | .scenes[2].name = "a/NUL" |
    .scenes[3].name = "Twin" | .scenes[4].name = "twin"' all.json >odd.json
exits 0 survey --extract odd odd.json
[ "$(cd odd && find . -type f | LC_ALL=C sort | tr '\n' ' ')" = \
    './Twin.scene ./__/up.scene ./___echo__nul.scene ./a/_UL.scene ./twin.5.scene ' ] ||
    fail "it wrote: $(find odd -type f)"
jq '.options.negation = "a'\''b $HOME"' bad.json >"it's.json"
exits 0 compare "it's.json" good.json
sed -n 's/^ *refract \(reduce .*--survey .it\)/printf "%s\\n" \1/p' out | head -n 1 >words.sh
sh words.sh >out
has out "^negation=a'b \\\$HOME\$"
has out "^it's.json\$"
