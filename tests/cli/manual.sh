#!/bin/sh
# The manuals are well formed, and fsmc(1) has exactly the commands and options that --help has.
. "$srcdir/tests/lib.sh"
manual=$srcdir/man/fsmc.1

# manual_options HEADING: the options that are listed under that subsection. -Wname is -W's value.
manual_options() {
    awk -v heading=".Ss $1 " '
        /^\.S[sh] / { inside = index($0 " ", heading) == 1 }
        inside && /^\.It Fl / { gsub(/\\&?/, "", $3); sub(/^W.*/, "W", $3); print "-" $3 }
    ' "$manual"
}

help_commands | sort >commands
contains commands help
sed -n 's/^\.Ss fsmc \([a-z]*\).*/\1/p' "$manual" | sort | same commands -

while read -r command; do
    help_options "$command" | sort >"$command.options"
    {
        manual_options "fsmc $command"
        manual_options 'Common options'
        if grep -qx -e -I "$command.options"; then
            manual_options 'Options for reading a machine'
        fi
    } | sort -u | same "$command.options" -
done <commands

require mandoc
# mandoc looks for each cross-reference among the manuals that happen to be installed.
# Such a remark on style gives the status 1.
ask mandoc -Tlint "$srcdir"/man/*.[1-9] "$builddir/man/fsm.5" >remarks || contains remarks STYLE
matching -v 'referenced manual not found' remarks >lint
is_empty lint
