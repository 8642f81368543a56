# run.sh LACKED COMMAND...: runs scenes, and fails also if one is skipped for any feature that the
# regular expression LACKED does not match.
lacked=$1
shift
output=$("$@")
status=$?
echo "$output"
[ $status = 0 ] && ! echo "$output" | grep '^SKIP' | grep -Ev "$lacked"
