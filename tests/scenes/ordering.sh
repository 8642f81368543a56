# Framebuffer fetch and the interlock stand in for each other only where the result is right.
. "$(dirname "$0")/../support/checks.sh"
fetch=$here/graphics/fragment/fetch-color.scene
interlock=$here/graphics/fragment/interlock.scene

# refused SCENE EDIT MESSAGE
refused() {
    sed "$2" "$1" >edited.scene
    exits 1 run --no-skips edited.scene
    cat err >>out
    has out "$3"
}

export MESA_EXTENSION_OVERRIDE=-GL_ARB_fragment_shader_interlock
exits 0 run --no-skips "$interlock"
lacked='needs GL_ARB_fragment_shader_interlock'
refused "$interlock" '/SetFragColor/d' "$lacked"
refused "$interlock" 's/^size.*/&\nalpha_test greater 0.5/' "$lacked"
refused "$interlock" 's/^size.*/&\ncolor_write off on on on/' "red masked, so this draw $lacked"
refused "$interlock" 's/^size.*/texture many 2d rgba8 4 1 1 1 samples=4\ntarget many/' "multisampled.*$lacked"

# llvmpipe shades a pixel's fragments in order, so it is right to ignore the interlock.
export MESA_EXTENSION_OVERRIDE='+GL_ARB_fragment_shader_interlock +GL_EXT_shader_image_load_formatted -GL_EXT_shader_framebuffer_fetch'
exits 0 run --no-skips "$fetch" "$interlock"
exits 0 run --no-skips --separable -O0 "$fetch"
sed 's/^  color 1 uint/&\n  origin_upper_left/' "$fetch" >flipped.scene
sed 's/^  color 1 uint/&\n  early_fragment_tests/; s/^enable depth_test/&\nalpha_test greater 0.5/' "$fetch" >early.scene
exits 0 run --no-skips flipped.scene early.scene
lacked='needs GL_EXT_shader_framebuffer_fetch'
refused "$fetch" 's/^enable depth_test/alpha_test greater 0.5/' "$lacked"
refused "$fetch" 's/^enable depth_test/blend add/' "is blended, so this draw $lacked"
refused "$fetch" 's/ 2d / 2d_array /' "is layered.*$lacked"
refused "$fetch" 's/rgba32f/srgb8_alpha8/; /^fill floats/d; /^expect/d' "cannot be a 2D image.*$lacked"
