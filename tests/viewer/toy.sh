# A lone fragment shader gets its time and the mouse, and is reloaded with its own line numbers.
. "$(dirname "$0")/../support/display.sh"

cat >toy.frag <<'END'
void mainImage(out vec4 color, in vec2 place) {
    color = vec4(0.2, iTime > 0.2 && iFrame > 1, 0, 1);
    if (distance(place, iMouse.xy) < 20) {
        color = vec4(1, iMouse.z > 0, 1, 1);
    }
}
END
# The picture is beside the sidebar, texel for pixel.
start_display 1120x475
start_viewer --size 1120x475 toy.frag
eventually shows 400 100 51 255 0
xdotool mousemove 100 100 mousedown 1 mousemove 600 300
eventually shows 600 300 255 255 255
xdotool mouseup 1 mousemove 100 100
eventually shows 600 300 255 0 255
must shows 100 100 51 255 0

sed -i 's/distance/distanse/' toy.frag
eventually logged "^toy.frag:3: 'distanse'"
must shows 400 300 51 255 0
sed -i 's/distanse/distance/; s/(0.2,/(0.6,/' toy.frag
eventually shows 400 10 153 255 0

# The code is the shader's own, and a capture of it needs no compiler.
xdotool key c d
eventually has "$screen" 0 290 400 180 112 188 248
eventually logged '^saved toy-1.scene'
must "$BINARIES/refract" run --png . toy-1.scene
must has toy-1.png 400 10 1 1 153 255 0
xdotool key q
ends_with 0

exits 0 "$BINARIES/refract-viewer" --import --frames 1 "$source_folder/tests/import/vulkan"
must logged '^descriptors.scene: pass'
