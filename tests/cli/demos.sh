. "$(dirname "$0")/../support/checks.sh"

exits 0 run --no-skips "$source_folder/demo/gallery"

# Pixels 32 and 96 of the bottom rows lie half a pixel from the centres of the texture's first two texels.
last=refract-minimal
"$BINARIES/refract-minimal" minimal.png >out 2>err || fail "it failed"
look minimal.png pixel 32 223 >out
has out '^25[2-5] 5[0-3] [0-3]$'
look minimal.png pixel 96 223 >out
has out '^25[2-5] 20[0-4] 15[0-3]$'
