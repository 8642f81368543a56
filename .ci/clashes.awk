# Prints each type name that two of the given headers define.

function define(name, header) {
    if (!(name in home)) {
        home[name] = header
    } else if (home[name] != header && !((name, header) in reported)) {
        reported[name, header]
        print "The type " name " is defined in both " home[name] " and " header
        failed = 1
    }
}

# `text` is a declaration at file scope, with {} in place of any body.
function declare(text,    words, count, is_forward) {
    gsub(/\[[^]]*\]/, "", text)
    if (match(text, /(struct|union|enum) +[A-Za-z_0-9]+ *\{/)) {
        split(substr(text, RSTART, RLENGTH), words, /[ {]+/)
        define(words[2], FILENAME)
    }
    if (!sub(/^(.* )?typedef /, "", text)) return
    # The name of a function's type, or of a pointer to one, comes before the parameters.
    if (match(text, /\([A-Z_ ]*\* *[A-Za-z_0-9]+\) *\(/) && RSTART == index(text, "(")) {
        text = substr(text, RSTART, RLENGTH)
    } else if (text ~ /\) *$/) {
        sub(/\(.*/, "", text)
    }
    is_forward = text ~ /^ *(struct|union) +[A-Za-z_0-9]+ +[A-Za-z_0-9]+ *$/
    gsub(/[^A-Za-z_0-9]+/, " ", text)
    count = split(text, words, " ")
    if (is_forward && words[2] == words[3]) {
        forward_names[++forward_count] = words[3]
        forward_headers[forward_count] = FILENAME
    } else {
        define(words[count], FILENAME)
    }
}

FNR == 1 { depth = in_comment = in_directive = 0; declaration = "" }

FILENAME !~ /\.h$/ { next }

in_directive || (!in_comment && /^[ \t]*#/) { in_directive = /\\$/; next }

{
    for (at = 1; at <= length($0); at++) {
        pair = substr($0, at, 2)
        letter = substr(pair, 1, 1)
        if (in_comment) {
            if (pair == "*/") { in_comment = 0; at++ }
        } else if (pair == "/*") {
            in_comment = 1
            at++
        } else if (pair == "//") {
            break
        } else if (match(substr($0, at), /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*')/)) {
            at += RLENGTH - 1
        } else if (letter == "{") {
            depth++
        } else if (letter == "}") {
            # The body of a function ends its declaration.
            if (--depth == 0) declaration = declaration ~ /\) *$/ ? "" : declaration "{}"
        } else if (depth == 0 && letter == ";") {
            declare(declaration)
            declaration = ""
        } else if (depth == 0) {
            declaration = declaration letter
        }
    }
    if (depth == 0) declaration = declaration " "
}

# `typedef struct Name Name;` only refers to a structure that a header defines, if that is in the
# same one of plugin, demo and tests.
END {
    for (name in home) top_folder[name] = substr(home[name], 1, index(home[name], "/"))
    for (number = 1; number <= forward_count; number++) {
        name = forward_names[number]
        if (!(name in top_folder) || index(forward_headers[number], top_folder[name]) != 1) {
            define(name, forward_headers[number])
        }
    }
    exit failed
}
