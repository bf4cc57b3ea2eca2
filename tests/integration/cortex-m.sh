#!/bin/sh
# The lock runs on an emulated Cortex-M3, and links by each way of cross-compiling.
. "$srcdir/tests/integration/firmware-lib.sh"
require make arm-none-eabi-gcc qemu-system-arm

start_firmware_project
operate_lock Cortex-M

# Nothing comes from the C library but these two, and nothing is mutable.
flags='-mcpu=cortex-m3 -mthumb -Os'
run 0 fsmc "$srcdir/tests/integration/everything.fsm"
# shellcheck disable=SC2086 # several flags
run 0 arm-none-eabi-gcc $flags -std=c99 -ffreestanding -Ifsmrt -r -o all.o everything.c fsmrt/*.c
run 0 arm-none-eabi-nm all.o
matching -E ' [UBbDdC] ' "$stdout" |
    matching -vE ' U (memcpy|memset|__aeabi_.*|everything_(action|query)_.*)$' >needs
is_empty needs
rm -r fsmrt

require cmake
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(lock C)
find_package(fsmc REQUIRED)
add_executable(lock main.c cortex_m.c)
target_link_options(lock PRIVATE -nostartfiles -T "${CMAKE_SOURCE_DIR}/cortex_m.ld")
fsmc_add_machine(lock lock.fsm)
END
run 0 cmake -S . -B build -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    -DCMAKE_FIND_ROOT_PATH=/nowhere -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
    -Dfsmc_DIR="$prefix/share/cmake/fsmc"
run 0 cmake --build build
run 0 arm-none-eabi-readelf -A build/lock
contains "$stdout" Microcontroller

# A Cortex-M4's flags, which only the target has: the runtime must pass floats in the same way, and
# the machine must not fuse its multiply and add.
mkdir m4
cat >m4/gain.fsm <<'END'
machine gain { input x: f32; var y: f32; state A { during { y = y * x + 1.0; } } }
END
cat >m4/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(lock C)
find_package(fsmc REQUIRED)
add_executable(lock ../main.c ../cortex_m.c)
fsmc_add_machine(lock ../lock.fsm)
fsmc_add_machine(lock gain.fsm)

set(cpu -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard)
add_library(board INTERFACE)
target_compile_options(board INTERFACE ${cpu} -Os)
target_link_options(board INTERFACE ${cpu} -nostartfiles -T "${CMAKE_SOURCE_DIR}/../cortex_m.ld")
target_link_libraries(lock board)
END
run 0 cmake -S m4 -B m4/build -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -Dfsmc_DIR="$prefix/share/cmake/fsmc"
run 0 cmake --build m4/build -j2
run 0 arm-none-eabi-objdump -d m4/build/lock
grep -E 'vmul.f32|vmla.f32' "$stdout"
lacks "$stdout" vfma

[ ! -f "$srcdir/config.status" ] || skip 'a tree that is configured in place allows no second build'
mkdir runtime-only
cd runtime-only
printf '#!/bin/sh\nexec "%s/configure" "$@"\n' "$srcdir" >configure
chmod +x configure
unset CC CXX
HOME=$scratch/home
follow firmware.md 'Cross-compiling the runtime'
[ ! -e "$HOME/cortex-m3/bin" ] || fail 'a program was installed'
cd ..
# shellcheck disable=SC2046,SC2086 # several flags
run 0 arm-none-eabi-gcc $flags -nostartfiles -T cortex_m.ld -o lock.elf cortex_m.c main.c lock.c \
    $(PKG_CONFIG_PATH=$HOME/cortex-m3/lib/pkgconfig pkg-config --cflags --libs fsmrt)
