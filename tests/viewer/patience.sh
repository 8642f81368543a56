# The window answers while a scene takes its time, and does nothing while nothing moves.
. "$(dirname "$0")/../support/display.sh"

mkdir scenes
quarters scenes/a.scene 0.2
quarters slow 0.6
# Opening this one lasts until the test writes to it.
mkfifo scenes/b.scene
start_display 960x665
start_viewer --window "$1" --size 960x665 scenes
eventually shows 500 500 0 0 0

is_waiting() { has "$screen" 100 580 440 50 244 196 112; }
xdotool key Right
eventually is_waiting
xdotool key question
eventually has "$screen" 0 0 640 640 112 188 248
xdotool key Escape
cat slow >scenes/b.scene
rm scenes/b.scene
eventually shows 100 100 153 0 0
must not is_waiting

# A window that is drawn again would cover this mark, which the test puts on the screen itself.
xdotool key space
mark() { printf '\377\000\377\000' | dd of="$screen" bs=1 seek="$1" conv=notrunc status=none; }
place=$(($(wc -c <"$screen") - 4 * 960 * 665))
stays_marked() {
    mark $place
    sleep 1
    shows 0 0 255 0 255
}
eventually stays_marked
xdotool key space
eventually shows 0 0 153 0 0

# It can be closed in the middle of a wait.
mkfifo scenes/b.scene
eventually is_waiting
xdotool key q
ends_with 0
