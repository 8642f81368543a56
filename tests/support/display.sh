# What the tests with windows share: a scratch folder, an X server of their own, and ways to watch
# it. BINARIES is set. The program under test writes to the file `log`.
set -eu
source_folder=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
server='' program=''
clean_up() {
    for process in $program $server; do
        if kill "$process" 2>/dev/null; then wait "$process" 2>/dev/null || true; fi
    done
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 1' INT TERM
cd "$scratch"
: >log
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME
# Nothing of the user's session is reached: no settings, no compositor and no message bus.
export HOME="$scratch" XDG_RUNTIME_DIR="$scratch" DBUS_SESSION_BUS_ADDRESS="unix:path=$scratch/none"
export DBUS_SYSTEM_BUS_ADDRESS="$DBUS_SESSION_BUS_ADDRESS" XMODIFIERS=@im=none
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe
screen=$scratch/Xvfb_screen0

fail() {
    echo "$*"
    tail -n 40 log
    exit 1
}

is_running() { [ -z "$program" ] || kill -0 "$program" 2>/dev/null; }
# eventually COMMAND...: waits until it succeeds. The limit is only for a test that has failed.
eventually() {
    deadline=$(($(date +%s) + 90))
    until "$@"; do
        is_running || "$@" || ends_with "running until: $*"
        [ "$(date +%s)" -lt "$deadline" ] || fail "it never came true: $*"
        sleep 0.05
    done
}
must() { "$@" || fail "it is not true: $*"; }
not() { ! "$@"; }

# start_display WxH [OPTION...]
start_display() {
    size=$1
    shift
    rm -f number
    Xvfb -displayfd 3 -screen 0 "${size}x24" -fbdir "$scratch" -nolisten tcp -noreset -dpi 96 "$@" \
        3>number 2>>log &
    server=$!
    eventually test -s number
    DISPLAY=:$(cat number)
    export DISPLAY
}

stop_display() {
    kill "$server"
    wait "$server" || true
    server=
}

look() { "$BINARIES/tests/support/look" "$@"; }
# has FILE X Y W H R G B: some pixel of the box has the colour.
has() {
    file=$1
    shift
    [ "$(look "$file" count "$@")" -gt 0 ]
}
# shows X Y R G B
shows() { has "$screen" "$1" "$2" 1 1 "$3" "$4" "$5"; }
logged() { grep -Eq -- "$1" log; }
# logged_times COUNT PATTERN
logged_times() { [ "$(grep -Ec -- "$2" log)" -ge "$1" ]; }

find_window() { window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null); }
# take_window TITLE: moves it to the corner, and gives it the keyboard.
take_window() {
    eventually find_window "$1"
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

# start_viewer ARGUMENT...
start_viewer() {
    "$BINARIES/refract-viewer" "$@" >>log 2>&1 &
    program=$!
    take_window ' - Refract$'
}

# ends_with STATUS: of the program that was started.
ends_with() {
    status=0
    wait "$program" || status=$?
    program=
    [ "$status" = "$1" ] || fail "exit status $status, not $1"
}

# exits STATUS COMMAND...
exits() {
    wanted=$1
    shift
    "$@" >log 2>&1 &
    program=$!
    ends_with "$wanted"
}

# quarters FILE RED: 64 by 64. The upper left quarter is (RED, 0, 0), the upper right (RED, 1, 0)
# and the lower left (RED, 0, 1). The lower right is (RED, 1, 1) until 0.5 s, and then black.
quarters() {
    sed "s/@RED@/$2/" "$source_folder/tests/support/quarters.scene.in" >"$1"
}
