#!/bin/sh
# The helpers for make and CMake take diagrams, and build again when one changes.
. "$srcdir/tests/integration/lib.sh"
require cmake make pkg-config

install_fsmc
cp "$srcdir/tests/import/cases/valve.drawio.svg" .
printf '@startuml\n[*] -> Off\nOff -> On : flip\n@enduml\n' >lamp.puml
echo '# Not a diagram, though main.c is older' >main.md
cat >main.c <<'END'
#include "lamp.h"
#include "valve.h"

int main(void)
{
    valve tap;
    valve_init(&tap);
    valve_start(&tap);
    valve_send_turn(&tap);
    return valve_in(&tap, VALVE_STATE_OPEN) ? LAMP_STATES : 1;
}
END
touch -t 200001010000 main.c lamp.puml

cat >Makefile <<'END'
FSM_FILES = lamp.puml valve.drawio.svg
include $(shell pkg-config --variable=rules fsmc)
CPPFLAGS += $(FSMRT_CFLAGS)
LDLIBS += $(FSMRT_LIBS)
main: main.o $(FSM_O)
main.o: $(FSM_H)
END
run 0 make -j2
run 2 ./main
rm valve.h
run 0 make -j2
touch -t 200101010000 lamp.c lamp.h lamp.dot ./*.o main
printf '@startuml\n[*] -> Off\nOff -> On : flip\nOn -> Dim : flip\n@enduml\n' >lamp.puml
run 0 make -j2
run 3 ./main

mkdir project
mv main.c lamp.puml valve.drawio.svg project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(p C)
find_package(fsmc REQUIRED)
add_executable(main main.c)
fsmc_add_machine(main lamp.puml)
fsmc_add_machine(main valve.drawio.svg)
END
run 0 cmake -S project -B build
run 0 cmake --build build
run 3 build/main
