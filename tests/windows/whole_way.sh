# The player and the developer both have Windows, and the player's driver has a bug.
. "$(dirname "$0")/../support/display.sh"
. "$source_folder/tests/support/wine.sh"
. "$source_folder/tests/support/whole_way.sh"

view() {
    wine "$tools/refract-viewer.exe" "$1" >>"$scratch/log" 2>&1 &
    program=$!
}
# Through a variable the line reaches cmd with its quotes as they are.
shell() { WINEPATH="Z:$tools" LINE=$1 wine cmd /c %LINE%; }

go_the_whole_way ''
