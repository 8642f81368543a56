# Bash's completion for refract and refract-viewer. All that it offers comes from their --help.
# shellcheck shell=bash

_refract_listed() { "$@" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'; }

_refract() {
    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=("${COMP_WORDS[0]}") words argument
    # Bash splits --option=value into three words.
    if [[ $typed == = ]]; then
        typed=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    words=$(_refract_listed "${command[@]}")
    while [[ $words && ${#command[@]} -lt $COMP_CWORD ]]; do
        grep -qxF -- "${COMP_WORDS[${#command[@]}]}" <<<"$words" || return
        command+=("${COMP_WORDS[${#command[@]}]}")
        words=$(_refract_listed "${command[@]}")
    done
    argument=$("${command[@]}" --help 2>/dev/null |
        awk -v option="$before" '{ sub(/^ +(-., )?/, "") } index($0, option " ") == 1 && /^--[^ ]+ [^ ]/ { print $2 }')
    if [[ $before == --driver ]]; then
        words="hardware $("${COMP_WORDS[0]}" drivers 2>/dev/null | cut -d ' ' -f 1)"
    elif [[ $argument == *'|'* ]]; then
        words=${argument//|/ }
    elif [[ $typed == -* ]]; then
        words="--version $("${command[@]}" --help 2>/dev/null | sed -n 's/^ *\(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed" | sort -u)
}

complete -o default -F _refract refract refract-viewer
