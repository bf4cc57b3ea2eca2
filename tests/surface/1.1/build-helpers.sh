#!/bin/sh
# The names that release 1.1 adds to the helpers for CMake and make.
. "$srcdir/tests/integration/lib.sh"
require cmake make pkg-config

install_fsmc
echo 'machine m { state A; }' >m.fsm
echo 'int main(void) { return 0; }' >main.c

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(p C)
find_package(fsmc 1.0...<99 REQUIRED)
add_library(machines STATIC)
fsmc_add_machine(machines m.fsm)
file(GENERATE OUTPUT headers CONTENT "$<TARGET_PROPERTY:machines,FSMC_HEADERS>")
add_executable(host main.c)
fsmc_link_runtime(host)
END
run 0 cmake -S . -B build
contains build/headers /m.h

cat >Makefile <<'END'
FSM_FILES = m.fsm
FSM_CFLAGS = -DFOR_MACHINES
include $(shell pkg-config --variable=rules fsmc)
END
run 0 make -n m.o
contains "$stdout" -DFOR_MACHINES
