# The whole inspector, with the mouse alone but for what is typed. The places are those of the default
# window, where a line is 17 pixels high.
. "$(dirname "$0")/../support/display.sh"

mkdir scenes
quarters scenes/a.scene 0.2
quarters scenes/b.scene 0.6
cat >scenes/resources.scene <<'END'
scene 1
texture layers 2d_array rgba8ui 2 2 2 2
fill layers 1 u8 9 0 0 1
texels layers 0 u8 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  5 0 0 0  0 10 0 0  0 0 0 0  0 0 0 0
texture depth 2d depth32f 2 1 1 1
texels depth 0 f32 0.5 0.6
buffer numbers 8192
write numbers 8176 f32 1 2 3 4
END
sed 's/^expect.*/expect color 0 0 64 32 0.6 0 1 */' scenes/b.scene >scenes/wrong.scene
printf '%s\n' 'scene 1' 'buffer b 8' 'expect buffer b 0 u32 0 7' >scenes/wrong_buffer.scene
printf '%s\n' 'scene 1' 'texture t 2d r32f 2 1 1 1' 'expect texels t 0 f32 0 1' >scenes/wrong_texels.scene

export REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" REFRACT_FAULTS=miscompile-glsl
cp "$source_folder/tests/support/game.scene" "$source_folder/demo/gallery/sunset.scene" scenes
start_display 1280x720
start_viewer --window "$1" --blocking scenes

# A still pointer would hide what it is on under its own light.
click() { xdotool mousemove "$1" "$2" click 1 mousemove 1275 715; }
button() { click "$1" 58; }
tab() { click "$1" 84; }
tool() { click "$1" 707; }
row() { click 1000 $((118 + 17 * $1)); }
is_chosen() { has "$screen" "$1" "$2" 8 8 44 56 84; }
view_has() { has "$screen" 0 0 960 695 "$@"; }
# open_scene FILTER: through the list.
open_scene() {
    tab 1099
    xdotool key Escape
    click 1100 117
    xdotool type "$1x"
    xdotool key BackSpace
    eventually not has "$screen" 970 160 300 100 200 206 218
    row 2
}

# The buttons that play.
eventually shows 700 600 0 0 0
button 1047
button 1159
eventually shows 700 600 51 255 255
xdotool mousemove 1099 58 click --repeat 31 --delay 1 1
eventually shows 700 600 0 0 0
button 1007
eventually shows 200 100 153 0 0
button 983
eventually shows 200 100 51 0 0

# The switches, and the sheets.
row 3
eventually logged '^a.scene: pass \(emitter spirv'
row 3
row 4
eventually logged '^a.scene: pass \(emitter glsl, optimiser off'
row 4
row 6
eventually is_chosen 600 48
click 600 68
eventually logged '^the workaround for nan-saturate is on'
click 600 68
click 20 400
eventually not is_chosen 600 68
eventually has "$screen" 960 560 320 90 244 196 112
eventually not has "$screen" 960 560 320 90 244 196 112
button 1227
eventually not shows 300 200 51 0 0
click 400 114
eventually logged '^wrong_texels.scene: fail'
button 1007

# Channels and zoom. The upper right quarter is (0.2, 1, 0).
eventually shows 700 100 51 255 0
tool 300
eventually shows 700 100 51 51 51
tool 324
eventually shows 700 100 255 255 255
must shows 200 100 0 0 0
tool 268
tool 148
eventually shows 200 100 9 10 14
tool 228
tool 228
eventually shows 20 20 51 0 0
tool 190
eventually shows 20 20 9 10 14

# Integers and depths are stretched from black to white.
open_scene resou
eventually logged '^resources.scene: unchecked'
tab 1199
row 1
eventually shows 200 600 0 0 0
xdotool key greater
eventually shows 200 600 128 0 0
must shows 700 600 0 255 0
xdotool key braceright
eventually shows 700 100 255 0 0
row 2
eventually shows 700 300 255 255 255
must shows 200 300 0 0 0
tool 428
eventually shows 200 300 128 128 128
# A buffer is a table, whose last row is reached with the wheel.
row 3
eventually has "$screen" 0 600 500 90 200 206 218
xdotool mousemove 400 300 click --repeat 180 --delay 1 5
eventually not has "$screen" 0 50 900 640 200 206 218
must has "$screen" 0 26 500 17 200 206 218

# A failure is the expected picture, the actual one and their difference.
open_scene wrong.
eventually has "$screen" 640 40 320 400 255 60 60
must has "$screen" 0 40 320 400 153 0 255
must not has "$screen" 0 40 320 400 153 255 255
must has "$screen" 320 40 320 400 153 255 255
open_scene g_buf
eventually logged '^wrong_buffer.scene: fail'
eventually has "$screen" 0 55 960 50 255 110 110
open_scene g_tex
eventually view_has 255 60 60
must view_has 255 255 255

# Two settings side by side: this driver has a bug in its GLSL alone.
open_scene game
eventually logged '^game.scene'
tab 1011
tool 92
eventually logged_times 2 '^game.scene'
eventually view_has 255 255 255
must not view_has 255 60 60
row 3
eventually view_has 255 60 60
row 3
tool 92

# The code. A search goes to its line, and the statement that it becomes is brought into view. That is
# a vector, which is made of a much later line too.
open_scene sunset
eventually logged '^sunset.scene: pass'
tool 32
eventually is_chosen 164 403
click 850 408
xdotool type 1.66667
xdotool key Return
match_in() { has "$screen" "$1" 421 480 299 106 80 16; }
eventually match_in 0
eventually match_in 480
# Whichever side is clicked, the other follows.
click 120 408
eventually is_chosen 100 403
eventually not match_in 0
must not has "$screen" 480 421 470 299 44 56 84
click 200 485
eventually has "$screen" 480 421 470 299 44 56 84
xdotool key q
ends_with 0
