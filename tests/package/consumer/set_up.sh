# Makes the folder `consumer`: a C++ project outside the checkout, built from the manual's examples.
# shellcheck source=../../support/display.sh
. "$(dirname "$0")/../support/display.sh"

# examples LANGUAGE PAGE
examples() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$source_folder/docs/$2"; }
cp -r "$source_folder/tests/package/consumer" .
examples cpp adapting.md >consumer/adapting.inc
examples cmake installing.md >examples.cmake
sed -n '/^find_package/p' examples.cmake >consumer/find.cmake
sed -n '/FetchContent/p' examples.cmake >consumer/fetch.cmake
sed '/^find_package/d; /FetchContent/d' examples.cmake >consumer/use.cmake

# draws PROGRAM [PLUGIN]: from an empty cache, a full one, one with zeroed tails, and one that
# goes at the worst moment. Its capture draws the same.
draws() {
    rm -rf cache
    exits 0 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 "$@"
    must logged '^lifted 0, drew 51 102 153$'
    truncate -s -128 cache/modules/*
    truncate -s +128 cache/modules/*
    exits 0 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 env LOSE_ENTRIES=1 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 "$@"
    must logged '^lifted 0, drew 51 102 153$'
    echo 'expect color 0 0 8 8 0.2 0.4 0.6 *' >>captured.scene
    exits 0 "$BINARIES/refract" run --no-skips captured.scene
}

# draws_early TIER COLOUR PROGRAM [PLUGIN]: what a draw gives before its compile has ended, both of a
# new pipeline and of a stored one. A draw of two billion vertices is never interpreted.
draws_early() {
    tier=$1 colour=$2
    shift 2
    rm -rf cache
    for _ in new stored; do
        exits 0 env DRAW_EARLY=1 "$@"
        must logged "^early: $tier, drew $colour\$"
        must logged "^huge: $tier, drew 0 0 0\$"
        must logged '^late: compiled, drew 255 102 51$'
    done
}
