# piglit's shader_runner passes an exported test on a sound driver, and fails it on a faulty one.
. "$(dirname "$0")/../support/checks.sh"

# Debian's piglit takes 2 GB, so only CI installs it.
if ! command -v piglit >/dev/null; then
    echo "Skipped: piglit is not installed."
    exit 77
fi
PATH=$PATH:$(echo /usr/lib/*/piglit/bin)

gives() {
    last="shader_runner $2"
    PIGLIT_PLATFORM=surfaceless_egl shader_runner "$2" -auto -fbo >out 2>err || true
    has out "\"result\": \"$1\""
}

export REFRACT_FAULTY_RENDERER=zink LIBGL_ALWAYS_SOFTWARE=1
for scene in bits picture; do
    with_bugs miscompile exits 0 reduce --driver zink --against llvmpipe "$here/$scene.scene"
    gives pass $scene.reduced.shader_test
    # The wrapper cannot reach into shader_runner, so the bug is put in the test's GLSL.
    sed 's/bitfieldReverse(/~&/' $scene.reduced.shader_test >faulty.shader_test
    gives fail faulty.shader_test
done
