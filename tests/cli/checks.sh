# What the tests of the commands share. Each runs in a scratch folder, with BINARIES set.
set -eu
source_folder=$(cd "$(dirname "$0")/../.." && pwd)
edges=$source_folder/tests/scenes/edges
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

# glsl_scene FILE COLOR [LINE...]: plain GLSL that fills the target with COLOR, and expects green.
glsl_scene() {
    file=$1 color=$2
    shift 2
    printf '%s\n' 'scene 1' 'size 4 4' 'glsl vertex' '#version 450' \
        'void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }' \
        'end' 'glsl fragment' '#version 450' 'out vec4 color;' "void main() { color = $color; }" \
        'end' 'draw triangles 0 3' 'expect color 0 0 4 4 0 1 0 1' "$@" >"$file"
}
