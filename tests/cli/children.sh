# No command uses EGL before it starts a child, and no child outlives its command.
. "$(dirname "$0")/../support/checks.sh"

cp "$edges/frag-depth.scene" sound.scene
cp "$source_folder/tests/survey/scenes/reversed-word.scene" reversed.scene

use_faulty_egl
exits 0 drivers
has out '^egl[0-9]+ +software'
has out '^llvmpipe +software'
exits 0 run sound.scene
exits 0 fuzz --count 1
exits 0 survey --backend glsl sound.scene -o survey.json
exits 0 bench --queue sound.scene

# Nor before it replaces one.
inject crash
exits 1 run reversed.scene sound.scene
ends_with '1 passed, 1 failed, 0 skipped'
exits 1 bench --tsv reversed.scene sound.scene
has out '^sound.scene'
exits 0 reduce reversed.scene

# The pipe ends only when the child that hangs has gone too.
inject hang
last='a run that is killed'
mkfifo pipe
"$BINARIES/refract" run --verbose sound.scene reversed.scene >pipe 2>err &
tool=$!
exec 3<pipe
read -r verdict _ <&3
[ "$verdict" = PASS ] || fail "the first scene did not pass"
sleep 1
kill -KILL "$tool"
timeout 60 cat <&3 >out || fail "its child lives on"
