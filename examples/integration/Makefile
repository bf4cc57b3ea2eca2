FSM_FILES = door.fsm
include $(shell pkg-config --variable=rules fsmc)
CPPFLAGS += $(FSMRT_CFLAGS)
LDLIBS += $(FSMRT_LIBS)

door: main.o $(FSM_O)
main.o: door.h

clean:
	$(RM) door *.o $(FSM_OUTPUTS)
