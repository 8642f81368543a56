. "$(dirname "$0")/../support/checks.sh"

# With no EGL driver to find, there can be no context.
export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent

exits 0 translate "$edges/frag-depth.scene"
has out '^// vertex shader'
has out 'gl_FragDepth'
mv out annotated
exits 0 translate --raw --stage fragment -o raw.frag "$edges/frag-depth.scene"
lacks raw.frag 'gl_Position|^// '
glslangValidator raw.frag >out || fail "the GLSL does not compile"

# The same file with a byte order mark and CRLF.
{ printf '\357\273\277' && sed 's/$/\r/' "$edges/frag-depth.scene"; } >frag-depth.scene
exits 0 translate --raw --stage fragment frag-depth.scene
cmp -s out raw.frag || fail "untidy text gives other code"

printf '%s\n' '# not a workgroup' 'SetAttribute PositionX, 0.5, 0' 'return' >bare.ir
exits 0 translate bare.ir
has out gl_Position
exits 1 translate --stage compute bare.ir
has err '^bare.ir'

# A module on its own keeps its inputs and outputs.
alone() {
    stage=$1
    printf '%s\n' "$2" '%1 = GetAttribute Generic2Y, 0' "$3" >alone.ir
    exits 0 translate -o "alone.$stage" alone.ir
    has "alone.$stage" 'out0(\[.*\])? = .*in[02](\[0\])?\.y'
    glslangValidator "alone.$stage" >out || fail "the GLSL does not compile"
}
alone vert '' 'SetAttribute Generic5X, %1, 0'
alone tesc 'output_vertices 3' 'SetAttribute Generic5X, %1, 0'
alone frag '' 'SetFragColor 0, 0, %1'

printf '%s\n' 'shader compute' 'workgroup 3 2 1' 'return' 'end' >blocks.ir
exits 0 translate blocks.ir
has out 'local_size_x ?= ?3'
exits 1 translate --stage vertex blocks.ir
has err 'no shader of that stage'
exits 1 translate -o no/such/folder blocks.ir
has err 'cannot write it'

exits 1 translate "$edges/../graphics/fragment/wide-shuffle.scene"
has err 'GL_(ARB|KHR)_'
exits 0 translate --set extensions=on --set subgroup-size=32 "$edges/../graphics/fragment/wide-shuffle.scene"
has out '^#extension'
