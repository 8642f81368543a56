# For tests of one pass, which read the core code before and after it. The scenes check that what
# the passes make is right; these check that they make it.
. "$(dirname "$0")/../support/checks.sh"

# module STAGE: the IR on standard input, with a cbuf and a texture, becomes module.ir.
module() { { printf '%s\n' "shader $1" 'cbuf 0 size=64' 'texture 0 2d' && cat && echo end; } >module.ir; }

# after PASS [OPTION...]: the core code goes to the file out.
after() {
    pass=$1
    shift
    exits 0 translate --dump-after "$pass" "$@" module.ir
}

count() { [ "$(grep -Ec -- "$2" out)" = "$1" ] || fail "not $1 lines with /$2/"; }
