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

# draws PROGRAM [PLUGIN]: from an empty cache, a full one, one whose tail is zeroed, and one that
# goes at the worst moment. Its capture draws the same.
draws() {
    rm -rf cache
    exits 0 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 "$@"
    must logged '^lifted 0, drew 51 102 153$'
    truncate -s -128 cache/entries/*
    truncate -s +128 cache/entries/*
    exits 0 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 env LOSE_ENTRIES=1 "$@"
    must logged '^lifted 1, drew 51 102 153$'
    exits 0 "$@"
    must logged '^lifted 0, drew 51 102 153$'
    echo 'expect color 0 0 8 8 0.2 0.4 0.6 *' >>captured.scene
    exits 0 "$BINARIES/refract" run --no-skips captured.scene
}
