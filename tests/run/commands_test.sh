#!/bin/sh
# print, expect result, feed, include, save, load, force and at; and --fail-under.
. "$srcdir/tests/lib.sh"

cat >till.fsm <<'END'
machine till {
    enum Mode { Cash = 3, Card = -9 }
    var sum: u16 in 0..1000;
    var mode: Mode;
    var luck: u8;
    var result: bool;
    timer cool;
    def rich = sum > 100;
    event rx(byte: u8), hold, free, pay(cents: i16, how: Mode), roll, bump;
    query stock(): u8;
    action got(byte: u8);
    action ring(): u8;
    state Open {
        on rx(byte) if byte != 0 { sum += byte; got(byte); }
        on hold -> Held { cool = 5s; }
        on pay(cents, how) { sum += cents; mode = how; }
        on roll { luck = random(0, 255); }
        on bump { sum = stock(); luck = stock(); got(sum); sum = ring(); }
    }
    state Held { defer pay; on free -> Open; after 9s -> Open; }
}
END

# passes SCRIPT, refused TEXT SCRIPT: a semicolon stands for a new line.
passes() {
    printf '%s\n' "$1" | tr ';' '\n' >s.script
    run 0 "$FSMC" run till.fsm s.script
    is_empty "$stderr"
}

refused() {
    printf '%s\n' "$2" | tr ';' '\n' >s.script
    run 1 "$FSMC" run till.fsm s.script
    contains "$stderr" 's.script:'
    contains "$stderr" "$1"
}

passes 'send rx(101);send hold;tick 1500ms;print rich;print cool;print sum + 1;print mode'
tail -n 8 "$stdout" >printed
printf 'print %s\n    %s\n' rich true cool 3500ms 'sum + 1' 102 mode Mode.Cash | same - printed
run 0 "$FSMC" run till.fsm s.script --json
contains "$stdout" '{"command": "print cool", "value": "3500ms"}'

passes 'send free;expect result ignored;send hold;expect result handled;send pay(1, Mode.Cash)
expect result deferred;set result = true;expect result;expect result == true'
refused 'expected the result handled, but it was ignored' 'send free;expect result handled'
refused 'the results are' 'expect result fine'

passes 'feed rx "A#\"\x41B\n" 0x55, '"' '"' (1 + 1) 0 # a comment
expect calls got(65), got(35), got(34), got(65), got(66), got(10), got(85), got(32), got(2)
expect result handled;feed rx "\0" 0;expect result ignored'
refused '256 does not fit' 'feed rx 1 256'
refused 'one integer parameter' 'feed pay 1'
refused 'unknown escape' 'feed rx "\q"'
refused 'at the end of this text' 'feed rx "abc'
refused 'constant integer' 'feed rx sum'
refused 'expected a value' 'feed rx'

mkdir common
echo 'include deeper.script' >'common/set up.script'
echo 'send rx(7)' >common/deeper.script
passes 'include "common/set up.script";include common/deeper.script;expect sum == 14'
refused 'no such file' 'include missing.script'
refused 'include itself' 'include s.script'
for level in $(seq 30); do
    printf 'include %s\ninclude %s\n' $((level + 1)) $((level + 1)) >"$level"
done
touch 31
echo 'include 1' >s.script
run 1 "$FSMC" run till.fsm s.script
contains "$stderr" 'add up to more'

passes 'seed 5;save;send roll;set sum = luck;save kept.save;load;expect luck == 0;send roll
set result = luck > 0;load kept.save;expect luck == sum && !result'
refused 'nothing to load' 'load'
refused 'cannot read' 'load missing.save'
refused 'not a saved machine' 'load till.fsm'
refused 'cut short' 'load 0x46534D53'
refused 'two hexadecimal digits' 'load 0x465'
echo 'save till.fsm' >s.script
harmless 2 'not a save' "$FSMC" run till.fsm s.script

# Scripts and C write the same bytes, so each reads what the other saved.
cat >main.c <<'END'
#include "till.h"
#include <stdio.h>
uint8_t till_query_stock(const till *self) { return self->luck; }
void till_action_got(till *self, uint8_t byte) { (void)self; (void)byte; }
uint8_t till_action_ring(till *self) { return self->luck; }
int main(void)
{
    unsigned char bytes[500];
    till t;
    till_init(&t);
    till_seed(&t, 77);
    till_start(&t);
    till_send_roll(&t);
    till_send_hold(&t);
    till_send_pay(&t, -5, TILL_MODE_CARD);
    till_send_pay(&t, 30, TILL_MODE_CARD);
    till_tick(&t, 2000);
    fwrite(bytes, 1, fsmrt_save(&till_machine, &t, bytes, sizeof bytes), stdout);
    return 0;
}
END
run 0 "$FSMC" till.fsm --reflect
compile host main.c till.c
./host >from-c.save
passes 'seed 77;send roll;send hold;send pay(-5, Mode.Card);send pay(30, Mode.Card);tick 2s
save from-script.save'
cmp from-c.save from-script.save || fail 'the saves differ'
passes 'load from-c.save;expect active(Held) && cool == 3s;tick 6999ms;expect sum == 0;tick 1ms
expect sum == 30 && mode == Mode.Card'
sed -i 's/after 9s -> Open;/& every 2s { sum += 1; }/' till.fsm
passes 'load from-c.save;tick 4s;expect sum == 2'

passes 'set sum = 2000;expect sum == 1000;force sum = 2000;expect sum == 2000'
passes 'set stock() = 1;at ask 2: set stock() = 2;at call 2: set ring() = 40
at call 1: send rx(9);at call 1: set result = true;send bump
expect calls got(1), ring(), got(9);expect luck == 2 && sum == 49 && result'
refused 'what C may do' 'at call 1: tick 1s'
refused 'only an answer' 'at ask 1: set sum = 1'
refused 'from 1 to' 'at call 0: set sum = 1'
printf 'at call 3: set sum = 1\nsend rx(1)\n' >s.script
run 0 "$FSMC" run till.fsm s.script
contains "$stderr" 's.script:1:1: warning: this had no effect'

# Of 2 states and 8 transitions, this reaches 2 and 1.
echo 'send hold' >s.script
run 0 "$FSMC" run till.fsm s.script --coverage --fail-under 30
run 1 "$FSMC" run till.fsm s.script --coverage --fail-under 31
contains "$stderr" '30% of the states and transitions'
run 2 "$FSMC" run till.fsm s.script --coverage --fail-under 101
