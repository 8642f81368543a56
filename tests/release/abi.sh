# The headers match the baseline, and the plugin exports and links nothing that it should not.
. "$(dirname "$0")/../support/checks.sh"

matches() {
    "$here/describe_abi" "$1" abi.xml || exit 1
    abidiff --non-reachable-types --harmless "$here/baseline.xml" abi.xml >out 2>err
}

last=abidiff
matches "$source_folder/include" || fail "the ABI has changed; docs/abi.md says what may"

# The check must see each kind of break.
for edit in 's/REFRACT_COMPARE_LESS = 2/REFRACT_COMPARE_LESS = 9/' \
    's/uint32_t failed; /uint32_t extra, failed; /' \
    's/uint64_t budget_nanoseconds/uint32_t budget_nanoseconds/' \
    's/REFRACT_MAX_CBUFS 18/REFRACT_MAX_CBUFS 17/' \
    's/^REFRACT_OPCODE(1,/REFRACT_OPCODE(9999,/'; do
    rm -rf edited
    cp -r "$source_folder/include" edited
    sed -i "$edit" edited/refract/*
    ! matches edited || fail "it missed $edit"
done

last=librefract.so
nm -D --defined-only --format=just-symbols "$BINARIES/librefract.so" >out
[ "$(cat out)" = refract_get_api ] || fail "it exports more than refract_get_api"
readelf -d "$BINARIES/librefract.so" >out
lacks out 'NEEDED.*lib(GL|EGL|OpenGL|glfw|SDL)'
nm -D --undefined-only --format=just-symbols "$BINARIES/librefract.so" >out
lacks out '^(abort|_?exit|f?printf|f?puts|__assert_fail|pthread_create|setlocale|getenv)(@|$)'
