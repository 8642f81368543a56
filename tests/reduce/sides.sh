# Each kind of bug, and each kind of side to compare with.
. "$(dirname "$0")/../support/checks.sh"

# Only the order of the tickets could differ here, and that is no bug.
exits 1 reduce "$here/bits.scene"
has err 'nothing to reduce'
[ ! -e bits.reduced.scene ] || fail "it wrote a scene"

for bug in crash refuse; do
    with_bugs $bug exits 0 reduce "$here/bits.scene"
    has out '^A (crash: .*Aborted|refused shader)'
    has_under bits.reduced.scene 14
    has bits.reduced.shader_test bitfieldReverse
    with_bugs $bug exits 1 run bits.reduced.scene
    exits 0 run bits.reduced.scene
done

# Two drivers, on a scene that the reference cannot run.
export REFRACT_FAULTY_RENDERER=zink LIBGL_ALWAYS_SOFTWARE=1
with_bugs miscompile exits 1 reduce --driver zink "$here/picture.scene"
has err 'name another side with --against'
with_bugs miscompile exits 0 reduce --driver zink --against llvmpipe "$here/picture.scene"
has_under picture.reduced.scene 32
has picture.reduced.scene BitReverse32
has picture.reduced.scene '^expect color [0-9]+ [0-9]+ 1 1 '
with_bugs miscompile exits 1 run --driver zink picture.reduced.scene
with_bugs miscompile exits 0 run picture.reduced.scene
unset REFRACT_FAULTY_RENDERER

# Two emitters: this bug is only in GLSL, and the next in both.
with_bugs negation exits 0 reduce --set negation=off --backend glsl --against spirv \
    "$source_folder/tests/scenes/workarounds/negation.scene"
has negation.reduced.scene Neg
with_bugs miscompile exits 1 reduce --against spirv "$here/bits.scene"
has err 'nothing to reduce'

# A file as people save it gives the same result, and is never overwritten.
with_bugs miscompile exits 0 reduce "$here/bits.scene" -o clean.scene
{ printf '\357\273\277'; sed 's/$/\r/; s/^  /\t/' "$here/bits.scene"; } >'dés ordre.scene'
with_bugs miscompile exits 0 reduce 'dés ordre.scene'
cmp clean.scene 'dés ordre.reduced.scene' || fail "the results differ"
with_bugs miscompile exits 0 reduce "$here/bits.scene" -o -
cmp clean.scene out || fail "standard output is not the scene alone"
with_bugs miscompile exits 1 reduce clean.scene -o ./clean.scene
has err 'it is an input'

sed 's/IMul32/IMull32/' "$here/bits.scene" >invalid.scene
exits 1 reduce invalid.scene
has err "invalid.scene:23: .*did you mean 'IMul32'"
exits 2 reduce --against lvmpipe "$here/bits.scene"
has err "did you mean 'llvmpipe'"
