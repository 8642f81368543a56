# A step at a constant becomes a saturated FMA, where NaN is sure to saturate to 0.
. "$(dirname "$0")/../support/dumps.sh"

scene=$source_folder/tests/scenes/compute/float/steps.scene
exits 0 translate --dump-after lower --set nan-saturate=off "$scene"
count 8 '= saturate'
exits 0 translate --dump-after lower --set nan-saturate=on "$scene"
lacks out saturate
exits 0 run --no-skips "$scene"
