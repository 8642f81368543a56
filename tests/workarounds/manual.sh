# The manual's table of workarounds is the plugin's. With REFRACT_UPDATE=1 this rewrites it.
. "$(dirname "$0")/../support/checks.sh"
page=$source_folder/docs/workarounds.md

"$BINARIES/tests/workarounds/describe_workarounds" >table
{ sed '/^| setting | on |/,$d' "$page" && cat table; } >wanted
if [ "${REFRACT_UPDATE:-}" = 1 ]; then
    cp wanted "$page"
fi
last=docs/workarounds.md
diff "$page" wanted >out 2>err || fail "it is stale; run this test again with REFRACT_UPDATE=1"
