# Turns what a program's --help prints into a manual page, so that the two cannot disagree.
# Variables: page, version, and others, which are the pages to see also.
function escaped(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    return "\\&" text
}

function item(term, text) {
    items = items ".TP\n.B " escaped(term) "\n" escaped(text) "\n"
}

sub(/^usage: /, "") { synopsis = synopsis escaped($0) "\n.br\n"; next }
/^$/ { next }
/^ +-/ && match($0, /--[a-z0-9-]+( [^ ]+)?/) {
    term = substr($0, 1, RSTART + RLENGTH - 1)
    text = substr($0, RSTART + RLENGTH)
    sub(/^ +/, "", term)
    sub(/^ +/, "", text)
    item(term, text)
    heading = "OPTIONS"
    next
}
/^  [a-z]/ { term = $1; $1 = ""; item(term, substr($0, 2)); heading = "COMMANDS"; next }
{
    description = description escaped($0) "\n"
    if (!summary) summary = $0
}

END {
    sub(/[.:,]( .*)?$/, "", summary)
    printf ".TH %s 1 \"\" \"Refract %s\"\n", toupper(page), version
    printf ".SH NAME\n%s \\- %s%s\n", page, tolower(substr(summary, 1, 1)), substr(summary, 2)
    printf ".SH SYNOPSIS\n%s.SH DESCRIPTION\n%s", synopsis, description
    if (items) printf ".SH %s\n%s", heading, items
    print ".SH EXIT STATUS\n0 for success, 1 for a failure, and 2 for a mistake on the command line."
    print ".SH SEE ALSO"
    count = split(others, names, " ")
    for (number = 1; number <= count; number++) {
        if (names[number] != page) print ".BR " names[number] " (1),"
    }
    print "and the manual in\n.IR share/doc/refract ."
}
