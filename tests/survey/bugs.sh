# Bugs that the GL wrapper injects are found, and judged.
. "$(dirname "$0")/../support/checks.sh"

cp "$source_folder"/tests/survey/scenes/*.scene .
survey() { exits 0 survey --backend glsl "$@" ./*.scene; }
survey -o sound.json

inject negation,miscompile
survey -o faulty.json
holds faulty.json '(.profile | named("negation").value) == "present"'
holds faulty.json 'run("negate"; true).result == "passed"'
holds faulty.json 'run("negate"; false) | .result == "failed" and .remedies == ["negation"]'
holds faulty.json 'run("reversed-word"; true) | .result == "failed" and .reference_passes and .remedies == null'
holds faulty.json 'run("reversed-ramp"; true) | .expected_picture != .actual_picture'
exits 1 compare --fail-on-regression sound.json faulty.json
has out "^The driver's fault: 2"
has out '^  scene reversed-word, on faulty: goes wrong here, and passes on sound'
has out '^  scene negate, on faulty: goes wrong without negation'
has out '^  REGRESSION reversed-ramp: glsl: passed before, failed now'
has out '^  negation: absent before, present now'
exits 0 compare --fail-on-regression faulty.json sound.json

# A workaround that would help, where the probe has missed the bug.
survey --set negation=off -o missed.json
exits 0 compare missed.json
has out '^  scene negate, on missed: goes wrong, and passes with negation'
has out '^  scene reversed-word, on missed: fails here, and passes on the reference'

# A crash and a hang are results, and the scenes after them still run.
mv negate.scene z.scene
rm reversed-ramp.scene
inject crash
survey -o crash.json
holds crash.json 'run("reversed-word"; true) | .result == "crashed" and (.glsl | contains("main"))'
holds crash.json 'run("z"; true).result == "passed"'
inject hang
survey --time-limit 5 -o hang.json
holds hang.json 'run("reversed-word"; true).result == "hung" and run("z"; true).result == "passed"'
holds hang.json '.stopped == null'
