#!/bin/sh
# The examples' assertions are proved, and are worth proving: a plausible slip breaks each kind.
. "$srcdir/tests/lib.sh"

for machine in vending/vending modem/modem harvester/interlock; do
    run 0 "$FSMC" verify "$srcdir/examples/$machine.fsm"
    contains "$stdout" 'Every state and transition can happen'
done

# breaks FOLDER MACHINE FILE EDIT CLAIM: after the sed edit to the file, the claim is broken.
breaks() {
    rm -f ./*.fsm
    cp "$srcdir/examples/$1"/*.fsm .
    rm -f "$3"
    sed "$4" "$srcdir/examples/$1/$3" >"$3"
    run 1 "$FSMC" verify "$2"
    grep '^broken' "$stdout" >broken || fail "nothing is broken by $4"
    contains broken "$5"
}

breaks vending vending.fsm vending.fsm '/after patience/d' 'eventually credit == 0'
breaks modem modem.fsm modem.fsm '/always if holding/d' 'always !holding, in Ready'
breaks modem modem.fsm command.fsm '/after timeout/d' 'eventually active(BackingOff)'
breaks harvester interlock.fsm drive.fsm 's/always if !permit ->/when !permit ->/' '!Auger.clutch'
breaks harvester interlock.fsm unloader.fsm 's/always if/when/' '!road_gear'
breaks harvester interlock.fsm unloader.fsm 's/active(Auger.Stopped), 4s/true, 4s/' '!Tube.retract_valve'
