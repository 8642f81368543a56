. "$(dirname "$0")/../support/checks.sh"

mkdir ir source
cp "$edges/frag-depth.scene" "$edges/unwritten-varying.scene" ir/
glsl_scene source/frag-depth.scene 'vec4(0, 1, 0, 1)'
number='[0-9]+\.[0-9]+'

exits 0 bench --tsv ir source
[ "$(grep -Ec "^(ir|source)/[a-z-]+\.scene$(printf '\t')$number\$" out)" = 3 ] || fail "not 3 times"
[ "$(wc -l <out)" = 3 ] || fail "more than a line a scene"

exits 0 bench --baseline source ir
has out "^frag-depth.scene +14( +[1-9][0-9]*){3}( +$number){3}\$"
has out "^geometric mean( +[1-9][0-9]*){4}( +$number){3}\$"
ends_with '1 of 2 scenes have a baseline'

exits 0 bench --gpu --baseline source ir/frag-depth.scene
has out "^frag-depth.scene( +$number){3}\$"

exits 0 bench --gpu --separable ir/frag-depth.scene
has out "^frag-depth.scene( +$number){3}\$"
exits 2 bench --interpret ir
has err 'need --gpu'

# A wrong picture has no time.
glsl_scene wrong.scene 'vec4(1)'
exits 1 bench --tsv wrong.scene ir/frag-depth.scene
has err '^wrong.scene:13: pixel'
lacks out wrong
has out frag-depth

# 66 frames hold two scenes, with three draws and a dispatch for 60 frames each.
exits 0 bench --play ir/frag-depth.scene "$edges/negate.scene"
for size in 128x128 480x270; do
    has out "^$size +blocking +66( +$number){3} +240 +0 +0\$"
    has out "^$size +skipping +66( +$number){3} +240( +[0-9]+){2}\$"
    has out "^$size +at once +66( +$number){3} +240 +0 +[0-9]+\$"
done
