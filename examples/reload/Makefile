CFLAGS += $(shell pkg-config --cflags fsmrt)
LDLIBS += $(shell pkg-config --libs fsmrt)

# The machine's actions call into the game, so it exports its symbols.
game: main.c
	$(CC) $(CFLAGS) -rdynamic -o $@ $< $(LDLIBS) -ldl

# The game makes these itself, each under a new name.
guard-%.so: guard.fsm
	fsmc build --reflect $<
	$(CC) $(CFLAGS) -shared -fPIC -o $@ guard.c $(LDLIBS)

clean:
	$(RM) game guard.c guard.h guard.dot guard-*.so
