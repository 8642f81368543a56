# What a user of the shell expects of every command.
# shellcheck source=../support/checks.sh
. "$(dirname "$0")/../support/checks.sh"
scene=$edges/phi-swap.scene

exits 0 --help
commands=$(sed -n 's/^  \([a-z]*\) .*/\1/p' out)
for command in '' $commands 'cache list'; do
    # shellcheck disable=SC2086 # a list of words
    exits 0 $command --version
    has out '^refract [0-9]+\.[0-9]+\.[0-9]+$'
    # shellcheck disable=SC2086
    exits 2 $command --no-such-option
done

for command in "run $scene" info "bench $scene" "bench --bind $scene" 'fuzz --count 1' \
    "survey -o survey.json $scene" "reduce $scene" 'cache warm cache'; do
    for mistake in '--driver lvmpipe' '--set no-such-setting=1' '--set negation=perhaps'; do
        # shellcheck disable=SC2086
        exits 2 $command $mistake
    done
done
exits 2 reduce --against nothing-at-all "$scene"
exits 2 translate --dump-after no-such-pass "$scene"
exits 2 translate --specialise 1=1 "$scene"
exits 2 compare

# What goes to standard output through - is that file and nothing else.
exits 0 info --save -
cp out driver.profile
exits 0 translate --profile - "$scene" <driver.profile
exits 0 run - <"$scene"
ends_with '1 passed, 0 failed, 0 skipped'
exits 0 survey -o - - <"$scene"
cp out survey.json
holds survey.json '.scenes | length == 1'
cp survey.json other.json
exits 0 compare - other.json -o - <survey.json
head -n 1 out | grep -qi '^<!doctype' || fail 'the page is not alone'
has err 'passed'
[ -z "$(find . -name '-*')" ] || fail "it left $(find . -name '-*')"

# The manual's first scene draws.
awk '/^```/ { inside = !inside; if (!inside) exit; next } inside' "$source_folder/docs/scene.md" >first.scene
exits 0 run --png . first.scene
look first.png pixel 9 9 >out
has out '^0 204 0$'
