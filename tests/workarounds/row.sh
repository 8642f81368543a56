# row.sh NAME: that workaround has its code, probe, injection and scene, or says why one is missing.
# A scene names the workaround that it shows, with the options that it needs:
#
#   # workaround NAME [OPTION...][; no injection: REASON]
#
# A workaround of the run time's has a C test under the comment /* workaround NAME */ instead.
. "$(dirname "$0")/../support/checks.sh"
name=$1 last=$1
touch out err
"$BINARIES/tests/workarounds/describe_workarounds" "$name" >row
{ read -r identifier && read -r code && read -r detection && read -r backends; } <row

state() { sed -n "s/^  $name  *\([a-z]*\) .*/\1/p" out; }

exits 0 info
bare=$(state)
version=$(sed -n 's/^  version .*Mesa \([0-9]*\).*/\1/p' out)
case $detection in
*PROBED*)
    [ "$bare" = absent ] || [ "$bare" = present ] || [ "$bare" = inconclusive ] || fail "it is $bare"
    with_bugs "$name" exits 0 info
    [ "$(state)" = present ] || fail "no probe finds the injected bug"
    ;;
LISTED*) has "$source_folder/plugin/profile/known_drivers.c" "FORCE\($identifier\)" ;;
*) has out "^  $name +unknown +workaround on" ;;
esac

if [ "$code" = AT_RUN_TIME ]; then
    grep -rqF "/* workaround $name */" "$source_folder/tests" --include='*_test.c' || fail "it has no test"
    exit 0
fi

pattern="^# workaround $name( |;|\$)"
scene=$(grep -rlE "$pattern" "$source_folder/tests" --include='*.scene') || fail "it has no scene"
line=$(grep -E "$pattern" "$scene")
reason=$(echo "$line" | sed -n 's/.*; no injection: //p')
# shellcheck disable=SC2046 # a list of words
set -- $(echo "$line" | sed "s/^# workaround $name//; s/;.*//") "$scene"
backend=glsl
case $backends.$name in
SPIRV.* | *.spirv-*) backend=spirv ;;
esac
set -- --backend $backend "$@"

for value in on off; do
    # A workaround may be a refusal, which names it.
    "$BINARIES/refract" translate --raw --set extensions=on --set faults=off --set "$name=$value" \
        -o "$value.spv" "$@" --backend $backend >out 2>"$value.err" || has "$value.err" "$name"
    cat "$value".* >"code-$value"
done
if [ "$code" = BUILT_IN ]; then
    cmp -s code-on code-off || fail "it has a switch after all"
    with_bugs "$name" exits 0 run --no-skips --set "$name=off" "$@"
    exit 0
fi
! cmp -s code-on code-off || fail "forcing it changes nothing"

with_bugs "$name" exits 0 run --no-skips --set "$name=on" "$@"
case $reason in
'')
    with_bugs "$name" exits 1 run --set "$name=off" "$@"
    ends_with "0 passed, 1 failed, 0 skipped"
    # On the bare driver the scene agrees with the probe, so neither gives a false alarm.
    case $bare in
    present) exits 1 run --set "$name=off" "$@" ;;
    absent) exits 0 run --set "$name=off" "$@" ;;
    esac
    ;;
"Mesa $version has the bug")
    exits 1 run --set "$name=off" "$@"
    ends_with "0 passed, 1 failed, 0 skipped"
    ;;
esac
