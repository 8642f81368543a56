# The player has zink, with a bug, and the developer has llvmpipe.
. "$(dirname "$0")/../support/display.sh"
. "$source_folder/tests/support/whole_way.sh"

unset GALLIUM_DRIVER
view() {
    "$BINARIES/refract-viewer" "$1" >>"$scratch/log" 2>&1 &
    program=$!
}
shell() { PATH=$BINARIES:$PATH sh -c "$1"; }
faulty() {
    export REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" REFRACT_FAULTS=miscompile-glsl
    export REFRACT_FAULTY_RENDERER=zink
    "$@"
}

start_display 1024x640
go_the_whole_way '--driver zink'

follow développeur 0 "$together" faulty
is_a_report développeur
must logged '^# Compared with: llvmpipe'
