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

exits 2 info --profile saved.profile --set ftuo=on
has err "ftuo"
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
    iconv -f UTF-8 -t $encoding saved.profile >wide.profile
    exits 1 info --profile wide.profile
    has err '^wide.profile:1: .*not UTF-8'
done

# The driver's name alone tells some of the limits that a profile lacks.
grep -v '^nesting' saved.profile >older.profile
echo 'of-a-later-release = on' >>older.profile
exits 0 info --profile older.profile
cmp -s out live || fail "the older profile differs"
has err "^older.profile:[0-9]+: warning: .*'of-a-later-release' is ignored"
exits 1 info --profile missing.profile
has err '^missing.profile: cannot read it'
exits 2 info --set ftou
unset REFRACT_DRIVER
exits 1 info
has err 'no EGL device'
