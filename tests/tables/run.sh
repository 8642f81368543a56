# run.sh FOLDER K/N [OPTION...]: plays the Kth of every N scenes that write_test.c wrote there.
set -eu
folder=$1 share=$2
shift 2
find "$folder" -name '*.scene' | sort | split -n "r/$share" |
    xargs -d '\n' "$BINARIES/refract" run --no-skips "$@"
