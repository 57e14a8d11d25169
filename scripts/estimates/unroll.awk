# awk -f unroll.awk DISASSEMBLY TRACE
# Writes the instructions that each of the probe's calls executed, as one llvm-mca region a call.

FNR == NR {
    if (!match($0, /^ *[0-9a-f]+: /))
        next
    address = substr($1, 1, length($1) - 1)
    sub(/^[^\t]*\t/, "")
    sub(/[ \t](\/\/|@|#) .*/, "")
    # A branch has to assemble, but llvm-mca never follows it.
    sub(/0x[0-9a-f]+ <.*>/, ".")
    instruction[address] = $0
    next
}

$1 != "Trace" { next }

$5 == "trace_mark" {
    if (!marking) {
        inside = !inside
        print inside ? "# LLVM-MCA-BEGIN" : "# LLVM-MCA-END"
    }
    marking = 1
    next
}

{ marking = 0 }

inside && $5 != "main" {
    split($4, fields, "/")
    sub(/^0+/, "", fields[2])
    if (!(fields[2] in instruction)) {
        print "no instruction at " fields[2] > "/dev/stderr"
        exit 2
    }
    print instruction[fields[2]]
}
