# With no argument the viewer finds the gallery, where every scene passes and moves, also on a
# device that draws at once.
. "$(dirname "$0")/../support/display.sh"

start_display 960x600
exits 0 "$BINARIES/refract-viewer" --size 320x180 --frames 1
must logged '^sunset.scene: pass'

count=0
for scene in "$source_folder"/demo/gallery/*.scene; do
    exits 0 "$BINARIES/refract-viewer" --size 480x270 --keys 'h' --screenshot first.png "$scene"
    must logged ': pass'
    exits 0 "$BINARIES/refract-viewer" --size 480x270 --keys 'h' --frames 10 --screenshot later.png \
        --compiling at-once "$scene"
    [ "$(look first.png differ later.png)" -gt 50 ] || fail "$scene does not move"
    count=$((count + 1))
done
must test "$count" -ge 8

# On a driver that has a bug its first lamp is red, also if the shader does not build. A lamp
# has about 2,800 pixels.
exits 0 env REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" \
    REFRACT_FAULTS=negation,precise-shadow,front-facing \
    "$BINARIES/refract-viewer" --size 960x600 --keys h --screenshot faulty.png \
    "$source_folder/demo/gallery/faults.scene"
must logged ': pass'
exits 0 "$BINARIES/refract-viewer" --size 960x600 --keys h --screenshot sound.png \
    "$source_folder/demo/gallery/faults.scene"
lamps=$((($(look faulty.png differ sound.png) + 1400) / 2800))
must test "$lamps" = 3
