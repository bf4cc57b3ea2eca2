# Turns docs/language.md into fsm(5), so that the reference is written once. It knows only the
# Markdown which that page uses; a table, always of two columns, becomes a tagged list.

function replace(text, old, new,    out, at) {
    out = ""
    while ((at = index(text, old)) > 0) {
        out = out substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return out text
}

function literal(text) {
    text = replace(replace(text, "\\", "\\e"), "-", "\\-")
    return replace(replace(text, "^", "\\(ha"), "~", "\\(ti")
}

# Sets what stands between each pair of marks in a font.
function emphasise(text, mark, font,    parts, count, out, i) {
    count = split(text, parts, mark)
    out = parts[1]
    for (i = 2; i <= count; i++)
        out = out (i % 2 ? "\\fR" : font) parts[i]
    return out
}

function prose(text,    parts, count, out, i) {
    count = split(text, parts, "`")
    out = ""
    for (i = 1; i <= count; i++) {
        if (i % 2 == 0) {
            out = out "\\fB" literal(parts[i]) "\\fR"
        } else {
            gsub(/\*\*/, "", parts[i])
            gsub(/\]\(/, " (", parts[i])
            gsub(/\[/, "", parts[i])
            out = out emphasise(parts[i], "[*]", "\\fI")
        }
    }
    return "\\&" out
}

function start_paragraph() {
    if (gap && !heading)
        print ".PP"
    gap = heading = 0
}

BEGIN {
    print ".TH FSM 5 2026-12-25 \"fsmc " version "\""
    print ".SH NAME\nfsm \\- the state machine language of fsmc"
}

/^```/ {
    start_paragraph()
    print (verbatim ? ".EE\n.RE" : ".RS 2\n.EX")
    verbatim = !verbatim
    next
}
verbatim { print "\\&" literal($0); next }
/^$/ { gap = 1; rows = 0; next }
/^# / { print ".SH DESCRIPTION"; heading = 1; next }
/^## / { print ".SH " toupper(substr($0, 4)); heading = 1; next }
/^### / { print ".SS " substr($0, 5); heading = 1; next }

/^\|/ {
    split(substr($0, 3, length($0) - 4), cells, " [|] ")
    if (++rows == 1) {
        start_paragraph()
        print prose("*" cells[1] " / " cells[2] "*")
    } else if (rows > 2) {
        print ".TP\n" prose(cells[1]) "\n" prose(replace(cells[2], "\\|", "|"))
        gap = heading = 0
    }
    next
}

/^(-|[0-9]+\.) / {
    print ".IP " ($1 == "-" ? "\\(bu" : $1) " 3"
    gap = heading = 0
    sub(/^[^ ]+/, "")
}

{
    start_paragraph()
    sub(/^ +/, "")
    print prose($0)
}

END { print ".SH SEE ALSO\n.BR fsmc (1),\n.BR fsmrt (3)" }
