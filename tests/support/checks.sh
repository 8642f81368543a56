# What the test scripts share. Each runs in a scratch folder, and BINARIES names the build folder.
# shellcheck disable=SC2034 # the variables are for those scripts
set -eu
here=$(cd "$(dirname "$0")" && pwd)
source_folder=$(cd "$here/../.." && pwd)
edges=$source_folder/tests/scenes/edges
stored=$source_folder/tests/survey/stored
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "$last: $*"
    cat out err
    exit 1
}

# exits STATUS ARGUMENT...: runs refract, with its output in the files out and err.
exits() {
    wanted=$1
    shift
    last="refract $*"
    status=0
    "$BINARIES/refract" "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "exit status $status, not $wanted"
}

has() { grep -Eq -- "$2" "$1" || fail "$1 lacks /$2/"; }
lacks() { ! grep -Eq -- "$2" "$1" || fail "$1 has /$2/"; }
ends_with() { [ "$(tail -n 1 out)" = "$1" ] || fail "the last line is not '$1'"; }
has_under() { [ "$(grep -vc '^#' "$1")" -lt "$2" ] || fail "$1 is too long: $(cat "$1")"; }
look() { "$BINARIES/tests/support/look" "$@"; }

# holds FILE FILTER: jq's FILTER gives true for the survey.
holds() {
    jq -e "def scene(\$name): .scenes[] | select(.name == \$name);
        def run(\$name; \$on): scene(\$name).runs[] | select(.emitter == \"glsl\" and .workarounds == \$on);
        def named(\$name): .[] | select(.name == \$name);
        $2" "$1" >/dev/null || fail "$1 does not hold: $2"
}

# inject BUGS: from here on the driver has those bugs. The ones that no probe knows need BitReverse32.
inject() { export REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" REFRACT_FAULTS="$1"; }

# From here on EGL is that of faulty/faulty_egl.c.
use_faulty_egl() { export LD_PRELOAD="$BINARIES/librefract_faulty_egl.so"; }

# with_bugs BUGS COMMAND...: the driver has them only while the command runs.
with_bugs() {
    inject "$1"
    shift
    "$@"
    unset REFRACT_PLUGIN REFRACT_FAULTS
}

# glsl_scene FILE COLOR [LINE...]: plain GLSL that fills the target with COLOR, and expects green.
glsl_scene() {
    file=$1 color=$2
    shift 2
    printf '%s\n' 'scene 1' 'size 4 4' 'glsl vertex' '#version 450' \
        'void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }' \
        'end' 'glsl fragment' '#version 450' 'out vec4 color;' "void main() { color = $color; }" \
        'end' 'draw triangles 0 3' 'expect color 0 0 4 4 0 1 0 1' "$@" >"$file"
}
