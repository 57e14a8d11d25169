# Turns lines of "operation size cpu kernel instructions cycles" into a table for each operation.

function note(list, item) {
    if (!((list, item) in known))
        items[list, ++count[list]] = item
    known[list, item] = 1
}

{
    note("operation", $1)
    note("size", $2)
    note("row", $3 " | " $4)
    cell[$1, $2, $3 " | " $4] = $5 " / " $6
}

END {
    for (s = 1; s <= count["size"]; s++) {
        heading = heading " " items["size", s] "×" items["size", s] " |"
        rule = rule "--:|"
    }
    for (o = 1; o <= count["operation"]; o++) {
        print "\n## " items["operation", o] "\n\n| CPU | Kernel |" heading "\n|---|---|" rule
        for (r = 1; r <= count["row"]; r++) {
            line = "| " items["row", r] " |"
            for (s = 1; s <= count["size"]; s++)
                line = line " " cell[items["operation", o], items["size", s], items["row", r]] " |"
            print line
        }
    }
}
