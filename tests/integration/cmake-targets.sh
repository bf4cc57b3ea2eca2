#!/bin/sh
# What CMake projects do with machines besides the recipe: versions, flags, stems and exports.
. "$srcdir/tests/integration/lib.sh"
require make

install_fsmc
copy_example integration main.c door.fsm timing.fsm
project=$PWD

# configure STATUS FOLDER OPTION...: a project in that folder, whose commands are on standard input.
configure() {
    status=$1 folder=$2
    shift 2
    mkdir -p "$folder"
    cp "$project"/main.c "$project"/*.fsm "$folder"
    printf 'cmake_minimum_required(VERSION 3.21)\nproject(door C)\n' >"$folder/CMakeLists.txt"
    cat >>"$folder/CMakeLists.txt"
    run "$status" cmake -S "$folder" -B "$folder/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
}

versions() {
    configure 0 versions <<'END'
find_package(fsmc REQUIRED)
set(this ${fsmc_VERSION})
foreach(request 1.0 "${this};EXACT" 1.0...99 0.1...${this} ${this}...<99)
  unset(fsmc_DIR CACHE)
  find_package(fsmc ${request} REQUIRED)
endforeach()
foreach(request 99 "0.9;EXACT" 0.1...0.9 0.1...<${this} 98...99)
  find_package(fsmc ${request} QUIET)
  if(fsmc_FOUND)
    message(SEND_ERROR "${request} took ${this}")
  endif()
endforeach()
END
}

stems() {
    configure 1 versions <<'END'
find_package(fsmc REQUIRED)
add_executable(door main.c)
fsmc_add_machine(door front/door.fsm)
fsmc_add_machine(door back/door.fsm)
END
    contains "$stderr" "Two machines of the target 'door' would both make door.h"
    contains "$stderr" front/door.fsm
    contains "$stderr" back/door.fsm
}

# The folder's name has what CMake's lists and wildcards, and make's, would read specially.
exports() {
    library='the [library]=1'
    configure 0 "$library" -DCMAKE_INSTALL_PREFIX="$PWD/installed" <<'END'
find_package(fsmc REQUIRED)
add_library(doors STATIC)
fsmc_add_machine(doors door.fsm)
target_compile_options(doors PRIVATE -DGIVEN_LATE -Werror -Wpadded)
set_source_files_properties("${CMAKE_BINARY_DIR}/fsmc/machines/doors/door.c"
  PROPERTIES COMPILE_FLAGS -Wno-padded)

install(TARGETS doors EXPORT doors INCLUDES DESTINATION include)
install(FILES "$<TARGET_PROPERTY:doors,FSMC_HEADERS>" DESTINATION include)
install(EXPORT doors NAMESPACE doors:: DESTINATION share/doors)
export(EXPORT doors FILE doors.cmake)
END
    grep '"command"' "$library/build/compile_commands.json" >commands
    grep 'door\.c' commands >machine
    contains machine -ffp-contract=off
    grep 'fsmrt_doors.*fsmrt_queue\.c' commands >runtime
    contains runtime -DGIVEN_LATE
    run 0 cmake --build "$library/build" --target install -j2

    configure 0 importer <<'END'
find_package(fsmc REQUIRED)
include(../installed/share/doors/doors.cmake)
add_executable(door main.c)
target_link_libraries(door PRIVATE doors::doors)
add_executable(own_copy EXCLUDE_FROM_ALL main.c)
target_link_libraries(own_copy PRIVATE doors::doors)
fsmc_link_runtime(own_copy)
END
    run 0 cmake --build importer/build -j2
    run 0 importer/build/door
    contains "$stdout" 'open for 5 s'
    contains importer/build/CMakeFiles/own_copy.dir/link.txt 'libdoors.a libfsmc_fsmrt_own_copy.a'
    lacks importer/build/CMakeFiles/own_copy.dir/link.txt libfsmc_fsmrt.a
}

check_all() {
    versions
    stems
    exports
}

with_each_cmake check_all
