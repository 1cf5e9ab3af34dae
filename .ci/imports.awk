# awk -f imports.awk layers FILE...: names each #include that goes up or sideways, and then fails.

# The deepest listed folder that holds `path`. `app` and `engine` hold only their own files.
function folder_of(path,    depth) {
    for (depth = 0; sub(/\/[^\/]*$/, "", path); depth++)
        if (path in layer && (depth == 0 || path ~ /\//))
            return path
    return ""
}

function complain(message) {
    print FILENAME ":" FNR ": " message
    failed = 1
}

NR == FNR {
    for (i = 1; !/^#/ && i <= NF; i++)
        layer[$i] = FNR
    layers = FILENAME
    next
}

/^#include "/ && FILENAME !~ /\/tests\// {
    split($0, quoted, "\"")
    from = folder_of(FILENAME)
    to = folder_of(quoted[2])
    if (from == "" || to == "")
        complain((from == "" ? FILENAME : quoted[2]) " is in no folder that " layers " lists")
    else if (from != to && layer[to] <= layer[from])
        complain(from " may not import " to ", which is not below it in " layers)
}

END { exit failed }
