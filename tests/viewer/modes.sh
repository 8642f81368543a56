# What becomes of a draw whose pipeline is new, in each mode. The worker gets no context, so only the
# pump compiles, and a pipeline cannot be ready in the frame that requests it.
. "$(dirname "$0")/../support/display.sh"

# arrives MODE SCENE FRAMES [OPTION...]: beside the sidebar, each texel has ten pixels.
arrives() {
    mode=$1 scene=$2 frames=$3
    shift 3
    exits 0 "$BINARIES/refract-viewer" --size 960x665 --set worker-contexts=on --frames "$frames" \
        --screenshot shot.png "$@" "$scene"
    must logged "^$scene: pass.*compiling $mode"
}
is_drawn() { has shot.png 500 500 1 1 0 0 0; }
is_skipped() { has shot.png 500 500 1 1 51 255 255; }
green='120 220 140' amber='244 196 112' red='255 110 110'
# lists COLOUR: of a tier, or of a count of draws.
# shellcheck disable=SC2086 # three numbers
lists() { has shot.png 640 360 320 180 $1; }

# The black quarter arrives in the second frame, and takes a few steps to work out its red.
quarters a.scene 0.2
sed -i 's/^after 0.5/after 0.01/
        s/^  SetFragColor 0, 0, 0.0/  %x = GetAttribute PositionX, 0\
  %red = FPFma32 %x, -1.0, 1.0\
  SetFragColor 0, 0, %red/' a.scene
start_display 960x665

arrives skipping a.scene 2
must logged '^pipeline 2: waiting \(0 interpreted, 1 skipped\)'
must is_skipped
must lists "$red"

arrives blocking a.scene 2 --compiling blocking
must not logged '^pipeline'
must is_drawn
must lists "$green"
must not lists "$red"
must not lists "$amber"

arrives at-once a.scene 2 --compiling at-once
must logged '^pipeline 2: interpreted 0\+[1-9][0-9]* steps \(1 interpreted, 0 skipped\)'
must is_drawn
must lists "$amber"
must not lists "$red"

# The key goes round, and the profile outlives the device that it replaces.
arrives at-once a.scene 2 --keys bb
must logged '^pipeline 2: interpreted'
must is_drawn
arrives skipping a.scene 2 --compiling at-once --keys b
must logged '^pipeline 2: waiting'
must is_skipped

# A fragment shader that writes to memory is declined by name.
sed 's/^shader fragment black/&\n  storage 0 write\n  WriteStorage32 0, 0, 1/' a.scene >stores.scene
arrives at-once stores.scene 2 --compiling at-once
must logged '^pipeline 2: declined: storage \(0 interpreted, 1 skipped\)'
must is_skipped

# A software driver is spared a large draw, and a frame's small draws count together.
sed 's/^viewport .*/viewport 0 32 0 1024 1024/' a.scene >large.scene
arrives at-once large.scene 2 --compiling at-once
must logged '^pipeline 2: too slow: 0\+[1-9][0-9]* steps \(0 interpreted, 1 skipped\)'
must is_skipped
{ cat a.scene; yes 'draw triangles 0 3' | head -n 200; } >many.scene
arrives at-once many.scene 2 --compiling at-once
must logged '^pipeline 2: too slow: .*\([1-9][0-9]* interpreted, 1 skipped\)'
must is_drawn

# It moves up by itself, and has missed no draw.
: >log
start_viewer --size 960x665 --set worker-contexts=on --compiling at-once a.scene
eventually logged '^pipeline 2: compiled \([1-9][0-9]* interpreted, 0 skipped\)'
eventually shows 500 500 0 0 0
xdotool key q
ends_with 0

# The interpreter takes all of the stutter scene. Here every material arrives in the second frame.
sed 's/^after .*/after 0.01/' "$source_folder/demo/gallery/materials.scene" >materials.scene
arrives at-once materials.scene 2 --compiling at-once
must logged_times 8 '^pipeline [0-9]+: too slow'

exits 2 "$BINARIES/refract-viewer" --compiling sometimes
must logged 'at-once'
