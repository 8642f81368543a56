# Opens a report in headless Chromium, with no network, where page.js uses it as a reader would.
. "$(dirname "$0")/../support/checks.sh"

markup='</script><img src=x onerror="document.title=1"><!--'
# The same draw as a capture would have it, with nothing to expect.
capture='.scenes += [.scenes[] | select(.name == "reversed-ramp") | .name = "capture" | .digest = "0" |
    .unchecked = true | .checks_picture = false | .runs |= map({emitter, workarounds, picture, result: "passed"})]'
jq "$capture" "$stored/sound.json" >sound.json
jq --arg markup "$markup" "$capture"' | .driver.renderer += " (" + $markup + ")" | .extensions += [$markup] |
    (.scenes[] | select(.name == "reversed-word")) |=
        (.name += $markup | .text += $markup | .runs[0].log = $markup)' "$stored/faulty.json" >faulty.json
exits 0 compare faulty.json sound.json -o report.html
{ echo '<script>' && cat "$source_folder/tests/survey/page.js" && echo '</script>'; } >>report.html

last=chromium
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:
as_root=
[ "$(id -u)" != 0 ] || as_root=--no-sandbox
"${CHROMIUM:-chromium}" --headless $as_root --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$scratch/profile" \
    --virtual-time-budget=60000 --dump-dom "file://$scratch/report.html" >dom 2>err || fail "it failed"
grep -o '<title>[^<]*' dom | head -n 1 >out
ends_with '<title>passed'
