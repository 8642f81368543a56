# Real key presses, and what the X server then shows. The window is 960 by 665, so that between the
# panels each texel has ten pixels.
. "$(dirname "$0")/../support/display.sh"

mkdir scenes
quarters scenes/a.scene 0.2
quarters scenes/b.scene 0.6
quarters scenes/c.scene 1
sed -i 's/^expect.*/expect color 0 0 1 1 0 0 0 */' scenes/c.scene
start_display 960x665
start_viewer --window "$1" --size 960x665 scenes
xdotool mousemove 950 630
sidebar_has() { has "$screen" 640 "$1" 320 "$2" "$3" "$4" "$5"; }

# The picture is upright, it moves, and it has passed.
eventually shows 100 100 51 0 0
must shows 500 100 51 255 0
must shows 100 500 51 0 255
eventually shows 500 500 0 0 0
must sidebar_has 20 30 120 220 140
must logged '^a.scene: pass'

# Paused, it starts again and stays there, until it is stepped past half a second.
xdotool key space r
eventually shows 500 500 51 255 255
xdotool key --delay 1 --repeat 29 period
xdotool key s
eventually logged '^saved a-1.png'
must has a-1.png 500 500 1 1 51 255 255
must test "$(look a-1.png size)" = '960 665'
xdotool key period period b
eventually logged '^a.scene: pass.*compiling blocking'
xdotool key --delay 1 --repeat 31 period
eventually shows 500 500 0 0 0
xdotool key space

xdotool key Right
eventually shows 100 100 153 0 0
xdotool key Left Left
eventually logged '^c.scene: fail'
eventually shows 5 3 77 20 24
must sidebar_has 20 30 255 110 110
xdotool key Right
eventually shows 100 100 51 0 0

xdotool key e
eventually logged '^a.scene: pass \(emitter spirv, optimiser on, accuracy fast'
xdotool key o
eventually logged '^a.scene: pass \(emitter spirv, optimiser off, accuracy fast'
xdotool key A
eventually logged '^a.scene: pass \(emitter spirv, optimiser off, accuracy exact'
must shows 100 100 51 0 0

# The list's chosen row, and its first two workarounds.
xdotool key w
eventually has "$screen" 0 0 640 640 44 56 84
xdotool key Return Down Return Return Escape
eventually logged 'workaround for nan-saturate is off'
must logged 'workaround for nan-min-max is on'
must logged 'workaround for nan-saturate is on'
eventually not has "$screen" 0 0 640 640 44 56 84

xdotool key question
eventually not shows 300 200 51 0 0
must has "$screen" 0 0 640 640 112 188 248
xdotool key question
eventually shows 300 200 51 0 0

# The swatch under "pointer" takes the colour that is pointed at.
xdotool mousemove 500 100
eventually sidebar_has 500 165 51 255 0
xdotool mousemove 100 500
eventually sidebar_has 500 165 51 0 255

xdotool key minus
eventually shows 100 100 9 10 14
must shows 200 200 51 0 0
xdotool key 0
eventually shows 100 100 51 0 0
# The wheel keeps the pointer's texel in place, so the upper left quarter fills the view.
xdotool mousemove 100 100 click --repeat 4 --delay 10 4
eventually shows 600 600 51 0 0
xdotool key 0 plus
eventually shows 400 100 51 255 0
xdotool mousemove 100 100 mousedown 1 mousemove 300 100 sleep 0.3 mousemove 500 100 sleep 0.3 mouseup 1
eventually shows 400 100 51 0 0
xdotool key 0

# Opcodes on the left, and GLSL's keywords on the right.
xdotool key c
eventually has "$screen" 0 380 280 260 112 188 248
must has "$screen" 330 380 310 260 204 156 244
xdotool key d
eventually logged '^saved a-1.scene'
must grep -q '^shader fragment' a-1.scene
must "$BINARIES/refract" run --png replay a-1.scene
must has replay/a-1.png 50 10 1 1 51 255 0
xdotool key Tab Tab d
eventually logged '^saved a-2.scene'
must grep -q '^viewport 0 32 0 32 32' a-2.scene

xdotool key h
eventually shows 700 100 51 255 0
xdotool key q
ends_with 0
