# The interpreter agrees with the compiled programs and the reference on random programs.
set -eu
rm -rf interpreted
"$BINARIES/refract" fuzz --interpret --seed 1 --count 120 --keep --out interpreted

# A saved scene runs as it says.
for stage in vertex fragment; do
    program=$(grep -l -e "--interpret-only $stage" interpreted/*.scene | head -n 1)
    "$BINARIES/refract" run --no-skips --interpret-only $stage "$program"
done

# A run fails if too much is declined, as exact arithmetic is.
if "$BINARIES/refract" fuzz --interpret --accuracy exact --optimised-only --count 8 \
    --out interpreted >interpreted/declined 2>&1; then
    exit 1
fi
grep 'of the programs were skipped' interpreted/declined
grep -E '^[1-9] passed, 0 failed' interpreted/declined
