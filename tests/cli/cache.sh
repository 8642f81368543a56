# refract cache, and the benchmarks of binding, the queue and the cache.
. "$(dirname "$0")/../support/checks.sh"

exits 1 cache list missing
has err "no cache folder 'missing'"
[ ! -e missing ] || fail "it made the folder"
exits 2 cache vrify missing
has err "verify"

exits 0 cache warm --backend glsl 'my cäche' "$edges/negate.scene" "$edges/frag-depth.scene"
ends_with "2 ready (2 from binaries), 0 failed, 0 skipped"
exits 0 cache list 'my cäche'
has out "negate.scene#0.*compute$"
has out "frag-depth.scene#0.*vertex,fragment$"

exits 0 cache merge shared 'my cäche'
has out "2 of 2 entries added"
exits 0 cache verify shared
has out "^2 entries, 0 binaries"
exits 0 cache warm --workers 0 shared
ends_with "2 ready (0 from binaries), 0 failed, 0 skipped"

for entry in shared/entries/*; do :; done
echo more >>"$entry"
exits 1 cache verify shared
has err "$entry' is damaged"
exits 0 cache prune --binaries shared
has out "^3 files removed; left: 1 entries, 0 binaries"

# Root heeds permissions only without these capabilities.
restricted() {
    if [ "$(id -u)" = 0 ]; then
        set -- setpriv --bounding-set=-dac_override,-dac_read_search "$@"
    fi
    last=$*
    ! "$@" >out 2>err || fail "it succeeded"
}
chmod a-w shared/entries
restricted "$BINARIES/refract" cache prune --max-bytes 1 shared
has err "cannot remove 'shared/entries/.*Permission denied"
lacks out left
chmod u+w shared/entries
chmod a-r shared/entries/*
restricted "$BINARIES/refract" cache verify shared
has err "cannot read 'shared/entries/.*Permission denied"
chmod u+r shared/entries/*

exits 0 cache prune --least-version 1 shared
has out "left: 0 entries"

exits 0 bench --bind "$edges/negate.scene"
has out "^geometric mean +[1-9][0-9]* +[1-9][0-9]* +[0-9.]+$"
exits 0 bench --queue "$edges/negate.scene"
has out "^8 workers with contexts +[1-9]"
has out "^baseline: blocking +[1-9]"
has out "^Submitting 10000 equal requests took"
exits 0 bench --cache --backend glsl "$edges/negate.scene"
has out "^negate.scene +[0-9.]+$"
has out "^a cache of 20000:"
has out "^10000 pipelines in format 1: .* in 10000 files"
has out "^10000 pipelines in format 2: [12]\.[0-9] MB in 10001 files"
has out "^its upkeep under a cap: [1-9][0-9]* pumps"
