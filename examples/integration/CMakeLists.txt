cmake_minimum_required(VERSION 3.21)
project(door C)
find_package(fsmc REQUIRED)

add_executable(door main.c)
fsmc_add_machine(door door.fsm)
