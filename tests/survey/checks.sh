# What the tests of surveys share.
. "$(dirname "$0")/../cli/checks.sh"
stored=$source_folder/tests/survey/stored

# holds FILE FILTER: jq's FILTER gives true for the survey.
holds() {
    jq -e "def scene(\$name): .scenes[] | select(.name == \$name);
        def run(\$name; \$on): scene(\$name).runs[] | select(.emitter == \"glsl\" and .workarounds == \$on);
        def named(\$name): .[] | select(.name == \$name);
        $2" "$1" >/dev/null || fail "$1 does not hold: $2"
}

# inject FAULTS: from here on the driver has them. Those that no probe knows need BitReverse32.
inject() {
    export REFRACT_PLUGIN="$BINARIES/librefract_faulty.so" REFRACT_FAULTS="$1"
}
