# The gallery's scenes keep to their counts of operations, so that a lost optimisation shows. With
# REFRACT_UPDATE=1 this rewrites budget.txt.
. "$(dirname "$0")/../support/checks.sh"

# With no workaround, so that only the optimiser counts. Moves cost a driver nothing.
for scene in "$source_folder"/demo/gallery/*.scene; do
    exits 0 translate --dump-after drop-opaque --set extensions=on --set faults=off "$scene"
    echo "$(basename "$scene" .scene) $(grep -Evc '^(@|core |//|$)|= (swizzle|read|yield) ' out)"
done >counts
if [ "${REFRACT_UPDATE:-}" = 1 ]; then
    cp counts "$here/budget.txt"
fi

# A budget that is well above its count would hide the next loss.
last=budget.txt
awk 'NR == FNR { budget[$1] = $2; next }
     $2 > budget[$1] || $2 < 0.98 * budget[$1] { print $1 ": " $2 " operations, against " budget[$1] }' \
    "$here/budget.txt" counts >out
[ ! -s out ] || fail "if the change is meant, run this test again with REFRACT_UPDATE=1"
