# usage: sh comparing.sh REFRACT A.json B.json
# Compares ten surveys of 5 MB, and writes the page. They are five each of A and B, with their scenes
# and pictures repeated under other digests. The baseline is jq, which only reads the same files.
set -eu
refract=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

copies=$((5000000 / $(wc -c <"$1") + 1))
for number in 0 1 2 3 4 5 6 7 8 9; do
    [ $((number % 2)) = 0 ] && survey=$1 || survey=$2
    jq --indent 1 --argjson copies "$copies" --arg device "GPU $number" '
        def copies(change): [range($copies) as $copy | .[] | [., "-\($copy)"] | change];
        .driver.renderer = $device |
        .pictures |= (to_entries | copies(.[0].key += .[1] | .[0]) | from_entries) |
        .scenes |= copies(.[1] as $mark | .[0] | (.name, .digest, (.runs[].picture // empty)) += $mark)
    ' "$survey" >"$scratch/$number.json"
done

echo "$(cat "$scratch"/*.json | wc -c) bytes in all"
measure() {
    title=$1
    shift
    /usr/bin/time -f "$title: %e s, of which %U + %S s on the CPU; %M KiB" "$@" >/dev/null
}
measure compare "$refract" compare "$scratch"/*.json -o "$scratch/report.html"
measure jq jq --slurp empty "$scratch"/*.json
