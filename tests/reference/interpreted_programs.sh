# The interpreter agrees with the compiled programs and the reference on random programs.
set -eu
rm -rf interpreted
"$BINARIES/refract" fuzz --interpret --seed 1 --count 120 --keep --out interpreted

# A saved scene runs as it says.
for stage in vertex fragment; do
    program=$(grep -l -e "--interpret-only $stage" interpreted/*.scene | head -n 1)
    "$BINARIES/refract" run --no-skips --interpret-only $stage "$program"
done

# A vertex shader keeps even the bits that the IR leaves open, or is declined.
here=$(dirname "$0")
"$BINARIES/refract" run --no-skips "$here/zero-product.scene"
"$BINARIES/refract" run --no-skips --interpret-only vertex "$here/zero-product.scene"
sed 's/FPMul32 %1, 0.0/FPCeil32 1e-40/' "$here/zero-product.scene" >interpreted/denormal.scene
"$BINARIES/refract" run --interpret-only vertex interpreted/denormal.scene | grep constant-functions

# A run fails if too much is declined, as exact arithmetic is.
if "$BINARIES/refract" fuzz --interpret --accuracy exact --optimised-only --count 8 \
    --out interpreted >interpreted/declined 2>&1; then
    exit 1
fi
grep 'of the programs were skipped' interpreted/declined
grep -E '^[1-9] passed, 0 failed' interpreted/declined
