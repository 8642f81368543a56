# stored.sh RELEASE HOST: what that release stored still opens, whole, and its host still works.
. "$(dirname "$0")/../support/checks.sh"
cp -r "$1/stored/." .

exits 0 run --no-skips everything.scene
ends_with "1 passed, 0 failed, 0 skipped"

exits 0 info --profile driver.profile --save again.profile
grep -v '^#' driver.profile | grep -Fxv -f again.profile >out && fail "settings were lost"

exits 0 cache verify cache
has out "^$(($(wc -l <entries.txt) - 1)) entries, 0 binaries, [0-9]+ bytes$"
exits 0 cache list cache
cut -f 1-5 out | cmp -s - entries.txt || fail "the entries differ from entries.txt"

# A merge, a prune and a load each bring an entry to the present format.
exits 0 cache merge merged cache
cp -r cache pruned
touch -d 2020-02-02 pruned/entries/*
exits 0 cache prune pruned
[ -z "$(find pruned/entries -type f -newermt 2020-02-03)" ] || fail "a time of last use was lost"

cut -f 1,2,4,5 entries.txt >labels.txt
for cache in cache merged pruned; do
    last="$2 $cache"
    "$2" "$BINARIES/librefract.so" $cache >out 2>err || fail "the host failed"
    exits 0 cache warm $cache
    has out " 0 failed, 0 skipped$"
    exits 0 cache list $cache
    cut -f 1,2,4,5 out | cmp -s - labels.txt || fail "the entries differ from entries.txt"
    diff -r merged/entries $cache/entries >out || fail "the migrations differ"
done

exits 0 compare survey.json -o report.html
has report.html everything
has report.html llvmpipe
