FSM_FILES = door.fsm
@FSMC_RULES@

bin_PROGRAMS = door
door_SOURCES = main.c
nodist_door_SOURCES = door.c
door_CPPFLAGS = $(FSMRT_CFLAGS)
door_LDADD = $(FSMRT_LIBS)

BUILT_SOURCES = door.h
CLEANFILES = $(FSM_OUTPUTS)
EXTRA_DIST = $(FSM_FILES) timing.fsm
