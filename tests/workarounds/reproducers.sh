# reproducers.sh DRIVER: each scene of docs/faults fails on the drivers that it names, and passes on
# the others. Of a release that no scene names, it is only known that each scene must run.
. "$(dirname "$0")/../support/checks.sh"
folder=$source_folder/docs/faults

exits 0 info --driver "$1" --save driver.profile
driver="$1 $(sed -n 's/^version = .*Mesa \([0-9]*\).*/\1/p' driver.profile)"
names() { grep -Eq "^# fails on:.* $driver(,|\$)" "$@"; }

for scene in "$folder"/*.scene; do
    has "$scene" '^# fails on: '
    last=$scene
    # shellcheck disable=SC2046 # a list of words
    "$BINARIES/refract" run --driver "$1" $(sed -n 's/^# options://p' "$scene") "$scene" >out 2>err || true
    if names "$scene"; then
        has out '^FAIL .*(expected|the driver refused|it crashed)'
    elif names "$folder"/*.scene; then
        ends_with "1 passed, 0 failed, 0 skipped"
    else
        has out '^1 passed|^FAIL .*(expected|the driver refused|it crashed)'
    fi
done
