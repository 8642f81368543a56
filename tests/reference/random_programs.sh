# The driver agrees with the reference on random programs, which stay in the build folder.
set -eu
rm -rf programs
"$BINARIES/refract" fuzz --seed 1 --count 100 --keep --out programs

# Some of them need each of these passes.
grep -lE 'Shared|Shuffle|Vote|Ballot' programs/*.scene | while read -r program; do
    for pass in keep-bits lockstep spill-shared; do
        "$BINARIES/refract" translate --dump-after $pass -o "programs/$pass" "$program"
    done
    cmp -s programs/keep-bits programs/lockstep || echo lockstep
    cmp -s programs/lockstep programs/spill-shared || echo spill-shared
done | sort | uniq -c | tee programs/reached
[ "$(wc -l <programs/reached)" = 2 ]
