# A survey that stops goes on from there.
. "$(dirname "$0")/../support/checks.sh"

cp "$edges/negate.scene" 1.scene
cp "$source_folder/tests/survey/scenes/reversed-word.scene" 2.scene
cp "$edges/phi-swap.scene" 3.scene
results='[.scenes[].runs[0].result]'

# Interrupted while the second scene hangs, it keeps the first and takes nothing for a crash.
inject hang
last='an interrupted survey'
"$BINARIES/refract" survey --backend glsl --time-limit 600 . -o a.json >out 2>err &
survey=$!
until grep -qs milliseconds a.json.partial; do
    kill -0 $survey || fail "it ended"
    sleep 0.1
done
kill $survey
! wait $survey || fail "it claims success"
has err 'interrupted.*--resume'
holds a.json "$results == [\"passed\"] and .stopped"
first_time=$(jq '.scenes[0].runs[0].milliseconds' a.json)

inject ''
printf '\n{"key":"cut sho' >>a.json.partial
exits 0 survey --backend glsl --resume . -o a.json
holds a.json "$results == [\"passed\", \"passed\", \"passed\"] and .stopped == null"
holds a.json ".scenes[0].runs[0].milliseconds == $first_time"

# Under another name, llvmpipe passes for hardware. There a hang stops the survey.
REFRACT_DRIVER=$("$BINARIES/refract" drivers 2>err | awk '$2 == "software" { print $1; exit }')
export REFRACT_DRIVER force_gl_renderer='Some GPU'
inject hang
exits 1 survey --backend glsl --time-limit 5 . -o b.json
has err 'stopped: 2 hung the GPU'
holds b.json "$results == [\"passed\", \"hung\"] and .driver.hardware"
exits 0 survey --backend glsl --time-limit 600 --resume . -o b.json
holds b.json "$results == [\"passed\", \"hung\", \"passed\"] and .stopped == null"
