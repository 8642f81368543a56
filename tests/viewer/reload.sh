# Saving a scene, well or badly, while it plays.
. "$(dirname "$0")/../support/display.sh"

quarters a.scene 0.2
start_display 960x665
start_viewer --size 960x665 a.scene
eventually shows 100 200 51 0 0

quarters a.scene 0.6
eventually shows 100 200 153 0 0

# The error lies across the top, with its line quoted, and the picture stays.
sed -i 's/SelectF32 %low/SelectF33 %low/' a.scene
eventually logged '^a.scene:21: .*SelectF33'
eventually shows 5 3 83 19 23
must has "$screen" 0 0 640 80 244 196 112
must shows 100 200 153 0 0

# As editors save: it goes away, and comes back under its name, here with a BOM and CRLF.
rm a.scene
quarters draft 1
{ printf '\357\273\277'; sed 's/$/\r/' draft; } >saved
mv saved a.scene
eventually shows 100 200 255 0 0
must shows 5 3 255 0 0
xdotool key q
ends_with 0

echo 'scene 1
bufer b 4' >bad.scene
exits 1 "$BINARIES/refract-viewer" --screenshot bad.png bad.scene
must logged '^bad.scene:2: '
must has bad.png 0 0 960 80 244 196 112

# Reloading leaves nothing behind: not a byte in the plugin, and under 256 a time in all the heap,
# which the driver shares.
printf '%s\n' 'scene 1' 'size 8 8' 'buffer b 4096' 'shader compute' 'workgroup 1 1 1' 'return' \
    'end' 'frame' 'time b 0' 'clear 0 1 0 1' 'dispatch 1 1 1' >small.scene
exits 0 "$BINARIES/refract-viewer" --size 160x120 --measure 1000 small.scene
# shellcheck disable=SC2016 # awk's fields
must awk '/^after 50 / { plugin = $4; heap = $5 }
          /^after 1050 / { flat = $4 == plugin && $5 - heap < 256 * 1000 }
          END { exit !flat }' log
