# Each command under Wine, and what their child processes must survive.
. "$(dirname "$0")/../support/display.sh"
. "$source_folder/tests/support/wine.sh"

refract() { wine "$tools/refract.exe" "$@"; }
scenes=$tools/../share/refract/scenes
reversal=$source_folder/tests/survey/scenes/reversed-word.scene

exits 0 refract drivers
must logged '^wgl +software +llvmpipe.* 4\.[56] \(Core Profile\)'
exits 1 refract info --driver hardware
must logged "the driver here is llvmpipe.*, not 'hardware'"

for backend in glsl spirv; do
    exits 0 refract run --no-skips --jobs 2 --backend $backend "Z:$scenes\\edges"
    must logged '^2[0-9] passed, 0 failed'
done
exits 0 refract run --backend reference "$scenes/compute"
exits 0 refract fuzz --count 3
must logged '^3 passed'

# Names with accents, backslashes and wildcards.
quarters 'più 场景.scene' 0.2
exits 0 refract run --png 'più 图\below' 'pi*.scene'
must has 'più 图/below/più 场景.png' 0 0 1 1 51 0 0
exits 0 refract translate 'più 场景.scene'
must logged '^#version 450'
exits 1 refract survey 'più 场景.scene' -o '.\PIÙ 场景.scene'
must logged 'it is an input'

# GLSL through glslang, and a scene from standard input.
echo 'void mainImage(out vec4 color, in vec2 place) { color = vec4(0.2, 1, 0, 1); }' >jouet.glsl
exits 0 refract run --png . jouet.glsl
must has jouet.png 0 0 1 1 51 255 0
refract run - <"$reversal" >log 2>&1 || fail "it does not read standard input"
must logged '^1 passed'

# What Windows stored, Linux reads.
exits 0 refract cache warm 'più 缓存\below' "$reversal"
exits 0 "$BINARIES/refract" cache verify 'più 缓存/below'
must logged '1 entr'

# A table with a baseline, and phases with threads that compile.
exits 0 refract bench --gpu --separable 'più 场景.scene'
must logged '^geometric mean +[0-9.]+ +[0-9.]+'
exits 0 refract bench --queue "$reversal"

bugs=crash
exits 1 faulty refract run "$reversal" "$scenes/edges/negate.scene"
must logged 'it crashed \(the process ended: Aborted'
must logged '^1 passed, 1 failed'
bugs=hang
exits 1 faulty refract run --time-limit 5 "$reversal" "$scenes/edges/negate.scene"
must logged 'it hung'
must logged '^1 passed, 1 failed'

# A double click surveys the scenes that came with it, and a drop those that were dropped.
find "$scenes" -name '*.scene' ! -name negate.scene -delete
exits 0 wine "$tools/refract-survey.exe"
must logged '^  C:.*Desktop.refract-survey\.json'
must logged '^Press Enter'
exits 0 wine "$tools/refract-survey.exe" 'più 场景.scene'
must logged 'Desktop.refract-survey-2\.json'
exits 0 "$BINARIES/refract" compare wine/drive_c/users/*/Desktop/refract-survey*.json
must logged_times 2 '^  1 scene; .*: 2 passed'

# The viewer with each toolkit, and a pipeline from the thread that compiles, until a key ends it.
for toolkit in glfw sdl2; do
    wine "$tools/refract-viewer.exe" --window $toolkit 'più 场景.scene' >log 2>&1 &
    program=$!
    take_window 'Refract$'
    eventually has "$screen" 0 0 1024 640 51 0 255
    eventually not has "$screen" 0 0 1024 640 51 255 255
    xdotool key q
    ends_with 0
done
