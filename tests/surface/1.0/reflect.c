/* Reflection and saving. Its argument is a save that release 1.0 wrote. */
#include "expect.h"
#include "lift.h"

static const fsmrt_machine *const machine = &lift_machine;

static void check_names(void)
{
    EXPECT(fsmrt_find_state(machine, "Shut") == LIFT_STATE_SHUT);
    EXPECT(fsmrt_find_event(machine, "roll") == LIFT_EVENT_ROLL);
    EXPECT(fsmrt_find_state(machine, "roll") == FSMRT_NONE);
    EXPECT(fsmrt_state_parent(machine, LIFT_STATE_SHUT) == LIFT_STATE_CABIN);
    EXPECT(fsmrt_state_parent(machine, LIFT_STATE_IDLE) == FSMRT_NONE);

    static const fsmrt_type types[] = {FSMRT_TYPE_UNSIGNED, FSMRT_TYPE_ENUM,    FSMRT_TYPE_SIGNED,
                                       FSMRT_TYPE_TIME,     FSMRT_TYPE_BOOL,    FSMRT_TYPE_OPAQUE,
                                       FSMRT_TYPE_FLOAT,    FSMRT_TYPE_UNSIGNED};
    for (unsigned i = 0; i < 8; i++) {
        EXPECT(fsmrt_field_at(machine, i)->type == types[i]);
    }
    EXPECT(!fsmrt_field_at(machine, 8) && SAME(fsmrt_field_at(machine, 7)->name, "Cabin.trips"));
    EXPECT(SAME(fsmrt_find_field(machine, "way")->members[1], "GoingDown"));
    EXPECT(SAME(fsmrt_parameter_at(machine, LIFT_EVENT_BOARD, 0)->name, "who"));
}

static void check_values(void)
{
    const fsmrt_field *floor = fsmrt_find_field(machine, "floor");
    const fsmrt_field *load = fsmrt_find_field(machine, "load");
    EXPECT(!floor->is_input && floor->is_bounded && load->is_input && !load->is_bounded);
    EXPECT(floor->low.integer == 0 && floor->high.integer == 9);
    EXPECT(load->offset == offsetof(lift, load) && load->size == 4);

    lift car;
    lift_init(&car);
    lift_start(&car);
    fsmrt_set(floor, &car, (fsmrt_value){.integer = 50});
    fsmrt_set(load, &car, (fsmrt_value){.real = 2.5F});
    EXPECT(car.floor == 9 && fsmrt_get(load, &car).real == 2.5F);
    fsmrt_value third = {.integer = 3};
    EXPECT(fsmrt_send_with(machine, &car, LIFT_EVENT_CALL, &third, 1) == FSMRT_HANDLED);
    EXPECT(fsmrt_get(floor, &car).integer == 3);
}

/* On its way to floor 6, with 70 units to go, a call to floor 2 deferred, and the seed 7. */
static void check_save(const unsigned char *bytes, size_t size)
{
    lift car;
    fsmrt_load_error error;
    lift_init(&car);
    EXPECT(!fsmrt_load(machine, &car, bytes, size - 1, &error));
    EXPECT(error.reason == FSMRT_LOAD_CUT_SHORT && *error.text && SAME(error.name, ""));
    EXPECT(fsmrt_load(machine, &car, bytes, size, &error));
    EXPECT(car.floor == 6 && car.cabin_trips == 1 && lift_next_tick(&car) == 70);
    EXPECT(lift_tick(&car, 70) == FSMRT_HANDLED && chimed == 6 && car.floor == 2);
    EXPECT(lift_send_roll(&car) == FSMRT_HANDLED && car.luck == LUCK);
}

static void check_saving(const char *old_save)
{
    static const fsmrt_load_reason reasons[] = {FSMRT_LOAD_OK,
                                                FSMRT_LOAD_INVALID,
                                                FSMRT_LOAD_NOT_A_SAVE,
                                                FSMRT_LOAD_CUT_SHORT,
                                                FSMRT_LOAD_DAMAGED,
                                                FSMRT_LOAD_NEWER_FORMAT,
                                                FSMRT_LOAD_OTHER_MACHINE,
                                                FSMRT_LOAD_OTHER_CLOCK,
                                                FSMRT_LOAD_UNKNOWN_STATE,
                                                FSMRT_LOAD_MISPLACED_STATE,
                                                FSMRT_LOAD_UNKNOWN_EVENT,
                                                FSMRT_LOAD_UNKNOWN_MEMBER,
                                                FSMRT_LOAD_OTHER_TYPE,
                                                FSMRT_LOAD_NO_ROOM};
    for (unsigned i = 0; i < sizeof reasons / sizeof reasons[0]; i++) {
        EXPECT((unsigned)reasons[i] == i);
    }

    lift car;
    lift_init(&car);
    lift_seed(&car, 7);
    lift_start(&car);
    lift_send_call(&car, 6);
    lift_send_call(&car, 2);
    lift_tick(&car, 30);
    unsigned char bytes[4096];
    size_t size = fsmrt_save(machine, &car, NULL, 0);
    EXPECT(size <= sizeof bytes && fsmrt_save(machine, &car, bytes, size) == size);
    check_save(bytes, size);

    FILE *file = fopen(old_save, "rb");
    EXPECT(file != NULL);
    size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    check_save(bytes, size);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    check_names();
    check_values();
    check_saving(argv[1]);
    return 0;
}
