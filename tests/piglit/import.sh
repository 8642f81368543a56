# Piglit's shader tests pass through glslang and Refract. With --all, every one that converts runs.
# shellcheck source=../support/checks.sh
. "$(dirname "$0")/../support/checks.sh"

piglit=$(echo /usr/lib/*/piglit)
[ -d "$piglit/generated_tests" ] || { echo "Debian's piglit is not installed." && exit 77; }
python3 -B "$here/convert.py" "$@" "$piglit" scenes

last=convert.py
touch out err
for stage in vertex tess_control tess_eval geometry fragment compute; do
    [ "$(grep -rlx "glsl $stage" scenes | wc -l)" -ge 100 ] || fail "few scenes have a $stage shader"
done
exits 0 run --import --no-skips --jobs "$(nproc)" scenes
has out '^[0-9]{4,} passed'
tail -n 1 out
