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
has out '^The interpreter takes 1 of the scenes, and declines 1\.'
for size in 128x128 480x270; do
    has out "^$size +blocking +66( +$number){3} +[0-9]+ +$number +240 +0 +0 +0\$"
    has out "^$size +skipping +66( +$number){3} +[0-9]+ +$number +240( +[0-9]+){2} +0\$"
    has out "^$size +at once +66( +$number){3} +[0-9]+ +$number +240 +0( +[0-9]+){2}\$"
    has out "^$size +paced +66( +$number){3} +[0-9]+ +$number +240 +0( +[0-9]+){2}\$"
done

# It covers few pixels, as llvmpipe would be too slow for all of them.
sed 's/^size .*/size 30 17\nviewport 0 0 0 1 1/' ir/frag-depth.scene >corner.scene
exits 0 bench --gpu --interpret corner.scene
has out "^corner.scene( +[1-9][0-9]*){2}( +$number){3}\$"
has out "^geometric mean( +$number){3}\$"
exits 0 bench --gpu --interpret-only fragment --tsv corner.scene
has out "^corner.scene.$number\$"

sed 's/^expect color.*/expect color 0 0 4 4 1 1 1 1/' ir/frag-depth.scene >white.scene
exits 1 bench --at-once --baseline source ir/frag-depth.scene "$edges/negate.scene" white.scene
has out '^The interpreter was ready [0-9]+ ms'
has out "^frag-depth.scene( +$number){5}\$"
has out '^negate.scene +declined: [a-zA-Z]'
has out '^The interpreter took 2 of 3 scenes, and drew 1 right'
has out '^[01] of 1 first draws made the driver compile'
has out "^A new pairing of compiled stages took $number ms, the median of 1,"
has err '^white.scene:[0-9]+: pixel'
has err '^refract: 1 of the scenes failed'
