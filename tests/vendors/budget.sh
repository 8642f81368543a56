# budget.sh DRIVER: the gallery keeps to its counts of that driver's instructions and spills. With
# REFRACT_UPDATE=1 this rewrites DRIVER.txt.
. "$(dirname "$0")/../support/checks.sh"
last=$1.txt

# The last scene is exact, which would show emulated doubles.
"$here/vendor-driver" "$1" "$here/bench" --statistics --tsv "$source_folder/demo/gallery" \
    "$source_folder/tests/scenes/compute/float/least-normal-product.scene" >out 2>err ||
    fail "it has no counts"
cut -f 1-3,5 out >counts
if [ "${REFRACT_UPDATE:-}" = 1 ]; then
    cp counts "$here/$last"
fi

# A budget that is well above its count would hide the next loss.
paste "$here/$last" counts | awk -F '\t' '
    $1 != $5 || $2 != $6 || $7 > 1.01 * $3 || $7 < 0.97 * $3 || $8 > $4 {
        print $5 ", " $6 ": " $7 " instructions and " $8 " spills, against " $3 " and " $4
    }' >out
[ ! -s out ] || fail "if the change is meant, run this test again with REFRACT_UPDATE=1"
