# run_scenes.sh LACKED ARGUMENT...: `refract run`, which here also fails if a scene is skipped for a
# reason that the regular expression LACKED does not match.
lacked=$1
shift
output=$("$BINARIES/refract" run "$@")
status=$?
echo "$output"
[ $status = 0 ] && ! echo "$output" | grep '^SKIP' | grep -Ev "$lacked"
