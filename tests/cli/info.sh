. "$(dirname "$0")/../support/checks.sh"

exits 0 info
has out llvmpipe
has out '^  ftou +absent'

# Settings come after the probes, and a saved profile needs no driver.
exits 0 info --set ftou=on --set uniform-blocks=9 --save saved.profile
has out '^  ftou +forced +workaround on'
mv out live
export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent
exits 0 info --profile saved.profile
cmp -s out live || fail "the saved profile differs"
has out '^  uniform-blocks +9 '

exits 1 info --profile saved.profile --set ftuo=on
has err "ftuo"
exits 1 info --profile missing.profile
has err '^missing.profile: cannot read it'
exits 2 info --set ftou
unset REFRACT_DRIVER
exits 1 info
has err 'no EGL device'
