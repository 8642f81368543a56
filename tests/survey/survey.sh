# What a survey records of a sound driver, and what it refuses.
. "$(dirname "$0")/../support/checks.sh"

mkdir -p 'home/alice/my scènes/deeper'
cd 'home/alice/my scènes'
cp "$edges/frag-depth.scene" "$edges/float-to-int.scene" .
sed -e '1s/$/ # from \/home\/alice/' -e 's/^expect.*/expect buffer words 0 u32 7/' \
    "$source_folder/tests/survey/scenes/reversed-word.scene" >deeper/wrong.scene
glsl_scene refused.scene nonsense
cd "$scratch"
exits 0 survey "$scratch/home/alice/my scènes" "$scratch/home/alice/my scènes/deeper/wrong.scene" -o a.json
has out '^deeper/wrong \(glsl\) failed: .*expected 7'
[ ! -e a.json.partial ] || fail "the journal is left"
lacks a.json "alice|$scratch|$source_folder"

holds a.json '.format == "refract-survey" and .version == 1 and .stopped == null'
holds a.json '(.driver.renderer | startswith("llvmpipe")) and .driver.hardware == false'
holds a.json '(.extensions | index("GL_ARB_gl_spirv")) and .limits.GL_MAX_DRAW_BUFFERS >= 8'
holds a.json '(.profile | named("ftou").value) == "absent"'
holds a.json '[scene("frag-depth").runs[] | [.emitter, .workarounds, .result]] ==
    [["glsl", true, "passed"], ["glsl", false, "passed"], ["spirv", true, "passed"], ["spirv", false, "passed"]]'
holds a.json 'run("frag-depth"; true).milliseconds > 0 and run("frag-depth"; false).same_code'
holds a.json '.pictures[run("frag-depth"; true).picture].color | startswith("iVBOR")'
holds a.json 'run("deeper/wrong"; true) | .line == 15 and .reference_passes == false and
    (.glsl | contains("bitfieldReverse")) and
    (.values[0] | [.expected, .actual, .reference] == ["00000007", "1e6a2c48", "1e6a2c48"])'
holds a.json 'run("refused"; true) | .result == "failed" and (.log | contains("nonsense"))'

# The text of a failure is a scene that fails in the same way.
jq -r '.scenes[] | select(.name == "wrong").text' a.json >again.scene
exits 1 run again.scene
has out '^FAIL again.scene:15: .*expected 7'

# Division and square roots are correctly rounded on llvmpipe, and its logarithm is not.
holds a.json '.accuracy | named("reciprocal", "sqrt").worst | .error > 0.4 and .error <= 0.5 and .actual == .reference'
holds a.json '.accuracy | length == 7 and all(.beyond_bound == 0) and named("log2").worst.error > 1'
holds a.json '.behaviours | all(.cases) and named("fusing in fma").cases[0].reference == "3a000400"'
holds a.json '.behaviours | named("gather rounding").cases | map(.actual) | .[0] == "00000000" and .[-1] == "3f800000"'

# However a scene was saved, it is the same scene. One that is not valid is named, and left out.
{ printf '\357\273\277' && sed 's/^ */\t/; s/$/\r/; s/draw/DRAW/' "$edges/frag-depth.scene"; } >'saved .scene'
printf '%s\n' 'scene 1' 'shader compute' '%1 = IAdd33 1, 2' 'end' >bad.scene
exits 1 survey --backend glsl --set negation=on bad.scene 'saved .scene' -o b.json
has err '^bad.scene:3: .*IAdd33'
holds b.json "[.scenes[].digest] == [$(jq '.scenes[] | select(.name == "frag-depth").digest' a.json)]"
holds b.json '(.scenes[0].runs | length) == 2 and .options.negation == "on" and (.profile | named("negation").active)'

exits 2 survey bad.scene
exits 1 survey bad.scene -o bad.scene
has err 'it is an input'
has bad.scene IAdd33
exits 1 survey bad.scene -o no/such/folder.json
has err 'cannot write it'
exits 2 survey --driver nonsense bad.scene -o b.json
has err "unknown driver 'nonsense'"
holds b.json '.scenes | length == 1'
