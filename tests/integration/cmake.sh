#!/bin/sh
# The CMake recipe, and a project that does everything the less usual way.
. "$srcdir/tests/integration/lib.sh"
require make

configured_cc=$CC
install_fsmc

usual() {
    start_project CMake cmake CMakeLists.txt
    follow integration.md CMake
    contains "$stdout" 'open for 5 s'
    rebuilt cmake -S . -B build
    check_rebuilds build/door cmake --build build
}

# Ninja, C++ only, spaces in paths, -I, plain linking, and a library filled from another folder.
unusual() {
    require ninja "${CXX%% *}"
    mkdir -p 'a project/machines/my lib'
    cd 'a project'
    copy_example integration main.c door.fsm timing.fsm
    mv main.c main.cpp
    mv door.fsm machines
    mv timing.fsm 'machines/my lib'
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(door CXX)
find_package(fsmc 1.0 REQUIRED)
add_library(machines STATIC)
add_subdirectory(machines)
target_link_libraries(machines m)
add_executable(door main.cpp)
target_link_libraries(door machines)
END
    cat >machines/CMakeLists.txt <<'END'
find_package(fsmc REQUIRED)
fsmc_add_machine(machines door.fsm OPTIONS -Os "-Imy lib")
END
    run 0 env CC="$configured_cc" cmake -G Ninja -S . -B build
    rebuilt ninja -C build
    echo 'const open_time = 9s;' >'machines/my lib/timing.fsm'
    rebuilt ninja -C build
    run 0 build/door
    contains "$stdout" 'open for 9 s'
    rebuilt ninja -C build
    is_empty "$scratch/rebuilt"
}

with_each_cmake usual
with_each_cmake unusual
