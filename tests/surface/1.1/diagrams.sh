#!/bin/sh
# Diagrams are imported, and every command that reads a machine takes one in place of a .fsm file.
. "$srcdir/tests/lib.sh"

cat >door.puml <<'END'
@startuml
[*] --> Shut
Shut --> Open : push [unlocked] / chime()
Open --> Shut : after(5s)
@enduml
END
cat >README.md <<'END'
```mermaid
stateDiagram-v2
    [*] --> Off
    Off --> On : flip
```

```mermaid
stateDiagram-v2
    [*] --> Shut
    Shut --> Open : push [unlocked] / chime()
    Open --> Shut : after(5s)
```
END
cat >door.drawio <<'END'
<mxfile><diagram name="Door"><mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
<mxCell id="i" style="ellipse;shape=startState" vertex="1" parent="1"/>
<mxCell id="s" value="Shut" vertex="1" parent="1"/>
<mxCell id="o" value="Open" vertex="1" parent="1"/>
<mxCell id="a" edge="1" source="i" target="s" parent="1"/>
<mxCell id="b" value="push [unlocked] / chime()" edge="1" source="s" target="o" parent="1"/>
<mxCell id="c" value="after(5s)" edge="1" source="o" target="s" parent="1"/>
</root></mxGraphModel></diagram></mxfile>
END
cat >door.script <<'END'
send push
expect active(Shut)
set unlocked() = true
send push
expect calls chime()
tick 5s
expect active(Shut)
END
cp door.puml door.txt
for file in door.puml door.drawio 'README.md --diagram 2' 'door.txt --from plantuml'; do
    # shellcheck disable=SC2086 # a file and its options
    set -- $file
    run 0 "$FSMC" import "$@" -o door.fsm
    run 0 "$FSMC" run door.fsm door.script
    run 0 "$FSMC" run "$@" door.script
    for command in build check draw info verify; do
        run 0 "$FSMC" "$command" "$@"
    done
done
contains door.h 'door_action_chime(door'
run 1 "$FSMC" check README.md

cat >lamp.puml <<'END'
@startuml Lamp
[*] -> On
On : enter / puts("on");
/'! $CONFIG : toml
RenderConfig.C.CFileIncludes = "#include <stdio.h>"
'/
@enduml
END
run 0 "$FSMC" import lamp.puml
contains "$stdout" 'action puts_on() %{ puts("on"); %}'
run 0 "$FSMC" import lamp.puml --stand-ins
contains "$stdout" 'action puts_on();'
