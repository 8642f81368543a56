# Comparing the stored surveys, which every release must read, and files made from them.
. "$(dirname "$0")/../support/checks.sh"

export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent REFRACT_PLUGIN=/nonexistent
cp "$stored/sound.json" "$stored/faulty.json" .
exits 0 compare sound.json faulty.json -o report.html
has out "^The driver's fault: 2"
has out '^  scene negate, on faulty: goes wrong without negation'
has out '^Changes from sound to faulty'
lacks report.html '(src|href)="?https?:'
grep -v '^The page is in' out >clean

# As an editor or a mail program may leave it.
{ printf '\357\273\277' && sed 's/$/\r/' "$stored/faulty.json"; } >faulty.json
exits 0 compare sound.json faulty.json
cmp -s out clean || fail "the summary differs"

variant() { jq "$2" "$stored/$1.json" >"$3.json"; }

# Scenes are matched by their content, and members of later releases are let through.
variant sound '.scenes[].name += " copy" | .scenes |= reverse | .later = 1' renamed
exits 0 compare renamed.json faulty.json
has out '^  scene reversed-word copy, on faulty: goes wrong here, and passes on renamed'

# No driver is blamed for what all get wrong, nor for a scene that expects too much.
variant faulty '.driver.renderer = "Another GPU"' another
exits 0 compare faulty.json another.json
has out "^The driver's fault: 0"
has out '^  scene reversed-word, on faulty, another: goes wrong on every driver'
lacks out '^Changes'
variant faulty '(.scenes[].runs[].values // empty)[].open = true' open
exits 0 compare sound.json open.json
lacks out '^  scene reversed-word'
has out '^Allowed by GL: 1'

# Regressions: also under a new name, past GLSL's bound, and in a survey that did not end.
exits 0 compare --fail-on-regression sound.json sound.json
has out '^Changes from sound to sound \(2\): 0'
exits 1 compare --fail-on-regression sound.json another.json
variant sound '.accuracy[0] |= (.beyond_bound = 3 | .errors[0] = 9 | .worst.error = 9)' coarse
exits 1 compare --fail-on-regression sound.json coarse.json
has out '^  accuracy reciprocal, on coarse: 3 of 16384 results are beyond'
variant sound '.stopped = "it was interrupted" | .scenes = []' short
exits 1 compare --fail-on-regression sound.json short.json
exits 2 compare --fail-on-regression sound.json

variant sound '.driver.renderer = "A\u001b[2J\nB"' escapes
exits 0 compare escapes.json
has out '^escapes: A\?\[2J\?B;'

refused() {
    exits 1 compare sound.json bad.json -o bad.html
    has err "^bad.json:.*$1"
    [ ! -e bad.html ] || fail "a page was written"
}
head -c 2000 sound.json >bad.json
refused 'damaged'
for encoding in UTF-16 UTF-16LE UTF-16BE; do
    iconv -f UTF-8 -t $encoding sound.json >bad.json
    refused 'not UTF-8'
done
jq '.driver.renderer = "café"' sound.json | iconv -f UTF-8 -t ISO-8859-1//TRANSLIT >bad.json
refused 'not UTF-8'
echo '[]' >bad.json
refused 'not a survey'
variant sound '.version = 2' bad
refused 'version 2.*newer Refract'
variant sound '.scenes[1].runs[0].result = 7' bad
refused 'damaged: scenes\[1\].runs\[0\].result is not a known word'
variant sound 'del(.driver.renderer)' bad
refused 'damaged: driver.renderer is missing'

cp sound.json sound.txt
exits 1 compare sound.txt -o ./sound.txt
has err 'it is an input'
exits 2 compare sound.json -o faulty.json
