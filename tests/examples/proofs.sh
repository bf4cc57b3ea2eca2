#!/bin/sh
# The examples' assertions are proved for every tick, and are worth proving: a plausible slip
# breaks each kind.
. "$srcdir/tests/lib.sh"

for machine in vending/vending modem/modem harvester/interlock; do
    run 0 "$FSMC" verify "$srcdir/examples/$machine.fsm" --strict
    contains "$stdout" 'Every state and transition can happen'
done

# The unloader's `possible road_gear` is proved above. Here it needs too many regions at once.
run 0 "$FSMC" verify "$srcdir/examples/harvester/harvester.fsm" --strict \
    --claim always --claim 'possible Auger.running'

# breaks FOLDER MACHINE FILE EDIT CLAIM: after the sed edit to the file, the claim is broken.
breaks() {
    rm -f ./*.fsm
    cp "$srcdir/examples/$1"/*.fsm .
    rm -f "$3"
    sed "$4" "$srcdir/examples/$1/$3" >"$3"
    run 1 "$FSMC" verify "$2" --claim "$5"
    grep '^broken' "$stdout" >broken || fail "nothing is broken by $4"
    contains broken "$5"
}

breaks vending vending.fsm vending.fsm '/after patience/d' 'eventually credit == 0'
breaks modem modem.fsm modem.fsm '/always if holding/d' 'always !holding, in Ready'
breaks modem modem.fsm command.fsm '/after timeout/d' 'eventually active(BackingOff)'
breaks harvester interlock.fsm drive.fsm 's/always if !permit ->/when !permit ->/' '!Auger.clutch'
breaks harvester interlock.fsm unloader.fsm 's/always if/when/' '!road_gear'
breaks harvester interlock.fsm unloader.fsm 's/active(Auger.Stopped), 4s/true, 4s/' '!Tube.retract_valve'

require z3
for machine in "$srcdir"/examples/*/*.fsm; do
    case $machine in */harvester/* | */modem/* | */vending/*) continue ;; esac
    if ask grep -q '\<assert\>' "$machine" && ask grep -q '^machine' "$machine"; then
        run 0 "$FSMC" verify "$machine" --strict
    fi
done

breaks boss boss.fsm boss.fsm 's/after stagger_time/on hit -> Staggered; &/' '!active(Staggered)'
breaks stack framer.fsm framer.fsm '/state AtValue/,/after gap/s/after gap.*//' 'active(Hunting)'
breaks stack link.fsm link.fsm 's/after patience/& + 1ms/' 'elapsed(Busy)'
breaks stack session.fsm session.fsm '/after answer_time/d' '!active(Greeting)'
breaks stack stack.fsm session.fsm 's/on report(value) if link_is_free/on report(value)/' 'Link.Idle'
