# What makes a reduced scene fit to send: it stays within what GL defines, and needs no options.
. "$(dirname "$0")/../support/checks.sh"

export REFRACT_FAULTY_RENDERER=zink LIBGL_ALWAYS_SOFTWARE=1
with_bugs miscompile exits 0 reduce --driver zink --against llvmpipe "$here/cube.scene"
lacks out undefined
has cube.reduced.scene ImageSample
lacks cube.reduced.scene 'Construct.* 0\.0, %[0-9]+, 0\.0'
exits 0 run --no-skips --driver zink cube.reduced.scene

# Where the original is undefined already, it says so.
sed 's/f32 -0.05 0.02/f32 0 0/' "$here/cube.scene" >zero.scene
with_bugs miscompile exits 0 reduce --driver zink --against llvmpipe zero.scene
has out 'leaves undefined'
has zero.reduced.scene '^# Warning: .*undefined'
unset REFRACT_FAULTY_RENDERER

# A setting goes into the scene, and so does the back end.
with_bugs negation exits 0 reduce --set negation=off "$source_folder/tests/scenes/workarounds/negation.scene"
has negation.reduced.shader_test '^#   with: refract run --set negation=off$'
has out '^  refract run negation.reduced.scene$'
with_bugs negation exits 1 run negation.reduced.scene
exits 0 run negation.reduced.scene
with_bugs spirv-unordered exits 0 reduce --backend spirv --set spirv-unordered=off \
    "$source_folder/tests/scenes/workarounds/spirv-unordered.scene"
with_bugs spirv-unordered exits 1 run spirv-unordered.reduced.scene
with_bugs spirv-unordered exits 0 run --backend glsl spirv-unordered.reduced.scene

# With one driver, it looks for anything there that gives another picture.
with_bugs miscompile-glsl exits 0 reduce --against any "$source_folder/tests/support/game.scene"
has game.reduced.scene '^#   with: refract run --backend spirv$'
exits 1 reduce --against any "$source_folder/tests/support/game.scene"
has err 'it takes a second one'
