# From a player's capture to a report for the driver's makers, with only the commands that the tools
# print. It follows display.sh. The test defines these:
#   view SCENE    starts the viewer, as $program
#   shell LINE    runs a command line as the system's shell does
#   faulty ...    runs a command on a driver that reverses bits wrongly in GLSL
# shellcheck disable=SC2154 # display.sh sets $source_folder and $scratch

# printed HEADING: the commands under the first line of the log that matches.
printed() {
    tr -d '\r' <"$scratch/log" | awk -v heading="$1" '
        found && !/^ +refract / { exit }
        found { sub(/^ +/, ""); print }
        $0 ~ heading { found = 1 }'
}

# follow FOLDER STATUS COMMANDS [WRAPPER]: each but the last must succeed.
follow() {
    [ -n "$3" ] || fail "no command was printed"
    wanted=$2 status=0
    while IFS= read -r line; do
        [ $status = 0 ] || fail "exit status $status before: $line"
        (cd "$1" && ${4:-} shell "$line") >log 2>&1 </dev/null || status=$?
    done <<END
$3
END
    [ $status = "$wanted" ] || fail "exit status $status, not $wanted: $3"
}

# go_the_whole_way OPTIONS: those of the player's survey. The player's folder is `joueur`.
go_the_whole_way() {
    mkdir joueur développeur
    cp "$source_folder/tests/support/game.scene" 'joueur/più 场景.scene'
    cd joueur || exit
    view 'più 场景.scene'
    cd "$scratch" || exit
    take_window 'Refract$'
    eventually has "$screen" 0 0 1024 640 0 0 255
    xdotool key d
    eventually test -s 'joueur/più 场景-1.scene'
    xdotool key q
    ends_with 0
    rm 'joueur/più 场景.scene'

    follow joueur 0 "refract survey $1 \"più 场景-1.scene\" -o \"ma carte é.json\"" faulty
    must logged ': 0 passed, 2 unchecked'
    must logged 'holds the scenes that you named'
    must logged '^  più 场景-1'
    cp 'joueur/ma carte é.json' développeur

    follow développeur 0 "$(printed 'Whoever gets it')"
    must not logged 'Nothing .* looks wrong'
    follow développeur 0 "$(printed 'To compare with another driver')"
    head -n 1 log | grep -q '^The driver of ma carte é seems to be at fault.* 50% of the pixels' ||
        fail "that is not the conclusion"
    must not logged ', on local'
    must test -s développeur/report.html
    again=$(printed 'To draw it again on ma carte')
    alone=$(printed 'To reduce it with ma carte é alone')
    # shellcheck disable=SC2034 # for the test
    together=$(printed 'To reduce it, on a machine that has both')

    picture='développeur/ma carte é-pictures/più 场景-1.png'
    follow développeur 0 "$again" faulty
    must logged '^UNCHECKED'
    must not has "$picture" 0 0 64 64 0 0 255
    follow développeur 0 "$again"
    must has "$picture" 0 0 64 64 0 0 255

    follow joueur 0 "$alone" faulty
    is_a_report joueur
}

# is_a_report FOLDER: after reduce has run there.
is_a_report() {
    must not logged undefined
    plain=$(printed 'It fails with')
    case $plain in *--backend* | *--set*) fail "not a plain run: $plain" ;; esac
    follow "$1" 1 "$plain" faulty
    must logged '^FAIL .*: pixel'
    follow "$1" 0 "$plain"
    for file in "$1/più 场景-1.reduced.scene" "$1/più 场景-1.reduced.shader_test"; do
        cp "$file" log
        must logged '^# A wrong result: pixel'
        must logged '^# Fails on: .*llvmpipe.*OpenGL 4'
        must logged '^#   with: refract run --driver [a-z]+ --backend glsl'
        must logged 'BitReverse32|bitfieldReverse'
        must not logged 'FPFma32'
    done
}
