# Prints each circle among the folders of the given files, with an #include for each of its steps.

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

function top_of(path) {
    sub(/\/.*/, "", path)
    return path
}

# The file that `name` means in `file`, or "" for one that is generated or not among those given.
function resolve(name, file,    path, other) {
    path = folder_of(file) "/" name
    while (sub(/[^\/]+\/\.\.\//, "", path)) {
    }
    if (path in files) return path
    if ((top_of(file) "/" name) in files) return top_of(file) "/" name
    path = ""
    for (other in files) {
        if (substr(other, length(other) - length(name)) == "/" name &&
            (path == "" || top_of(other) == top_of(file))) path = other
    }
    return path
}

# A depth-first search. `trail` holds the folders that led here, and `depth_of` their places in it.
function visit(folder, depth,    number, next_folder, step) {
    trail[depth] = folder
    depth_of[folder] = depth
    for (number = 1; number <= edge_count[folder]; number++) {
        next_folder = trail[depth + 1] = edges[folder, number]
        if (!(next_folder in depth_of)) {
            visit(next_folder, depth + 1)
        } else if (depth_of[next_folder]) {
            print "These folders include each other in a circle:"
            for (step = depth_of[next_folder]; step <= depth; step++) {
                print "  " trail[step] " -> " trail[step + 1] " (" example[trail[step], trail[step + 1]] ")"
            }
            failed = 1
        }
    }
    depth_of[folder] = 0
}

BEGIN {
    for (number = 1; number < ARGC; number++) files[ARGV[number]]
}

/^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, quoted, "\"")
    from = folder_of(FILENAME)
    to = folder_of(resolve(quoted[2], FILENAME))
    if (to != "" && to != from && !((from, to) in example)) {
        example[from, to] = FILENAME ":" FNR " includes " quoted[2]
        edges[from, ++edge_count[from]] = to
    }
}

END {
    for (number = 1; number < ARGC; number++) {
        if (!(folder_of(ARGV[number]) in depth_of)) visit(folder_of(ARGV[number]), 1)
    }
    exit failed
}
