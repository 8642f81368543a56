# What the tests of refract reduce share.
here=$(cd "$(dirname "$0")" && pwd)
. "$here/../cli/checks.sh"

# with_faults FAULTS COMMAND...: the GL wrapper injects those while the command runs.
with_faults() {
    export REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" REFRACT_FAULTS="$1"
    shift
    "$@"
    unset REFRACT_PLUGIN REFRACT_FAULTS
}

has_under() { [ "$(wc -l <"$1")" -lt "$2" ] || fail "$1 has $(wc -l <"$1") lines: $(cat "$1")"; }
