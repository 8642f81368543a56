# Files with CR or CRLF line ends mean the same to every command that reads them.
. "$(dirname "$0")/../support/checks.sh"

mkdir lf cr crlf
{ echo '# A comment comes first.' && cat "$source_folder/tests/reduce/bits.scene"; } >lf/a.scene
printf '%s\n' '# A comment.' 'workgroup 1 1 1 # another' 'storage 0 write' 'WriteStorage32 0, 0, 7' >lf/a.ir
printf '%s\n' '# A comment.' 'scene 1' 'shader compute' '# More.' 'Nonsense' 'end' >lf/bad.scene
for file in a.scene a.ir bad.scene; do
    tr '\n' '\r' <lf/$file >cr/$file
    sed 's/$/\r/' lf/$file >crlf/$file
done

for ends in lf cr crlf; do
    cd $ends
    exits 0 run --no-skips a.scene
    exits 1 translate bad.scene
    has err '^bad.scene:5: .*Nonsense'
    exits 0 translate a.ir
    mv out results
    exits 0 survey --backend glsl a.scene -o a.json
    jq -e '.scenes[0].digest' a.json >>results
    with_bugs refuse exits 0 reduce a.scene
    cat a.reduced.scene >>results
    cmp -s results ../lf/results || fail "$ends gives other results"
    cd ..
done
