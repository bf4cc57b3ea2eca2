# shellcheck shell=sh
# For tests that run examples/firmware in an emulator.
. "$srcdir/tests/integration/lib.sh"

start_firmware_project() {
    install_fsmc
    copy_example firmware Makefile avr.c board.h cortex_m.c cortex_m.ld lock.fsm main.c
}

# await WORD: reads the serial port up to the line that ends in the word, and sets $ms to its time.
await() {
    while read -r ms unit word <&4; do
        echo "$ms $unit $word"
        case $word in
        "$1"?) return ;;
        open? | locked? | alarm? | quiet? | off?) fail "the lock said $word before $1" ;;
        esac
    done
    fail "the lock never said $1"
}

# lasts FIRST SECOND MS: the lock says both, at least that long apart by its own clock.
lasts() {
    await "$1"
    since=$ms
    await "$2"
    [ $((ms - since)) -ge "$3" ] || fail "$2 came $((ms - since)) ms after $1"
}

# operate_lock HEADING: follows that recipe in docs/firmware.md, and types at the keypad.
operate_lock() {
    recipe firmware.md "$1" sh >"$scratch/recipe"
    mkfifo "$scratch/keys" "$scratch/screen"
    timeout 300 sh -e "$scratch/recipe" <"$scratch/keys" >"$scratch/screen" 2>"$scratch/warnings" &
    emulator=$!
    exec 3>"$scratch/keys" 4<"$scratch/screen"
    status=0
    (
        await ready
        printf 111122223333 >&3
        lasts alarm quiet 3000
        printf 43211234q >&3
        lasts open locked 2000
        await off
    ) || status=$?
    kill "$emulator" 2>/dev/null || true
    wait "$emulator" || true
    cat "$scratch/warnings"
    [ "$status" -eq 0 ] || fail 'the lock did not work'
    lacks "$scratch/warnings" warning
}
