# What each toolkit must do: refuse clearly, resize, take dropped files, and follow the density.
. "$(dirname "$0")/../support/display.sh"
toolkit=$1
view() { "$BINARIES/refract-viewer" --window "$toolkit" "$@"; }

quarters a.scene 0.2
mkdir 'più scene'
quarters 'più scene/b.scene' 0.6
quarters c.scene 1

exits 1 view a.scene
must logged 'no display'
must logged 'refract run --png'

start_display 1300x700
exits 1 env MESA_GL_VERSION_OVERRIDE=3.3 "$BINARIES/refract-viewer" --window "$toolkit" a.scene
must logged 'does not offer OpenGL 4.5'
must logged 'refract run --png'
exits 1 view missing.scene
must logged 'missing.scene: cannot read it'
exits 2 view --size 640 a.scene
must logged 'refract-viewer: --size takes'
exits 1 view --screenshot nowhere/shot.png a.scene
must logged 'nowhere/shot.png: cannot write it'

# Frame 31 is at half a second.
exits 0 view --size 128x128 --keys h --blocking --frames 29 --screenshot early.png a.scene
must has early.png 100 100 1 1 51 255 255
exits 0 view --size 128x128 --keys h --blocking --frames 33 --screenshot late.png a.scene
must has late.png 100 100 1 1 0 0 0
must has late.png 10 10 1 1 51 0 0

start_viewer --window "$toolkit" --size 640x345 a.scene
eventually shows 10 10 51 0 0
must shows 325 300 26 29 38
xdotool windowsize "$window" 960 665
eventually shows 500 100 51 255 0
must shows 645 630 26 29 38
xdotool windowsize --sync "$window" 8 8 sleep 0.2 windowsize "$window" 960 665

timeout 90 "$BINARIES/tests/viewer/drop" "$window" "file://$scratch/pi%C3%B9%20scene" \
    "file://$scratch/c.scene"
eventually shows 100 100 153 0 0
xdotool key Right
eventually shows 100 100 255 0 0
timeout 90 "$BINARIES/tests/viewer/drop" "$window" "file://$scratch/gone.scene"
eventually logged 'gone.scene: cannot read it'
must shows 100 100 255 0 0
xdotool key q
ends_with 0
stop_display

# A desktop states its density in both these ways. The sidebar is twice as wide.
start_display 1300x700 -dpi 192
xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'
export SDL_VIDEO_X11_XRANDR=0 # Xvfb gives its monitor no size there
exits 0 view --size 640x320 --screenshot dense.png a.scene
must test "$(look dense.png size)" = '1280 640'
must has dense.png 600 100 1 1 51 255 0
must has dense.png 645 630 1 1 26 29 38
