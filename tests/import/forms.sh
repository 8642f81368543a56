# Scenes that hold SPIR-V, in both dialects, before and after spirv-opt.
# shellcheck source=../support/checks.sh
. "$(dirname "$0")/../support/checks.sh"

python3 "$here/write_forms.py" "$here/gl/placed" forms
exits 0 run --no-skips --reprint forms
ends_with '4 passed, 0 failed, 0 skipped'
lacks forms/vulkan-optimised/lights.scene '^glsl'

cat >constants.comp <<'END'
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 1) const int a = 1;
layout(constant_id = 2) const float b = 2;
layout(constant_id = 3) const bool c = false;
layout(constant_id = 4) const double d = 4;
layout(std430, binding = 0) buffer Out { float values[]; };
void main() { values[0] = a; values[1] = b; values[2] = float(c); values[3] = float(d); }
END
glslangValidator -V --source-entrypoint main -e first -o constants.spv constants.comp >out
# with_options OPTIONS VALUES
with_options() {
    printf '%s\n' 'scene 1' "spirv compute $(od -An -v -tx1 constants.spv | tr -d ' \n') $1" \
        'buffer out 16' 'bind all storage 0 out' 'dispatch 1 1 1' "expect buffer out 0 f32 $2" >a.scene
}
with_options '' '1 2 0 4'
exits 0 run a.scene
with_options 'entry=first specialise=1=-5,2=0.5,3=true,4=1.5lf,9=1' '-5 0.5 1 1.5'
exits 0 run a.scene
with_options entry=second 0
exits 1 run a.scene
has out '^FAIL a.scene:2: .*second'
with_options specialise=1:5 0
exits 1 run a.scene
has out "^FAIL a.scene:2: expected ID=VALUE"
printf 'scene 1\n\nspirv compute 0302230700\n' >short.scene
exits 1 run short.scene
has out '^FAIL short.scene:3: '
