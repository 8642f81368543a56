# Unpacks the drivers, and checks that each is the one that the other tests take it for.
. "$(dirname "$0")/../support/checks.sh"

is() {
    last="vendor-driver $1"
    "$here/vendor-driver" "$1" "$BINARIES/refract" info >out 2>err || fail "it does not start"
    has out "^  renderer .*$2"
    has out "^  version .*Mesa $3\."
}
is amd22 navi21 22
is amd25 'navi21, LLVM' 25
is amd25-polaris10 polaris10 25
is intel22 TGL 22
is intel25 TGL 25
is intel25-skl SKL 25
