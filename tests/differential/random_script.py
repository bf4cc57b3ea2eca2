"""Random scripts. Each is played on the model as it is written, so that it can aim at what the
active states are waiting for."""

import random

import script
from model import NEVER, Instance, TooMuchWork
from random_code import Dice
from scope import Signature
from syntax import Parser

BUDGET = 3000  # selections: a runaway or two, but not a tick that fires millions of timers
LONGEST_TICK = 40  # times the next timer, which may repeat and so use up the budget
NOT_FINITE = ["0.0 / 0.0", "1.0 / 0.0", "-1.0 / 0.0"]


def public_events(machine):
    return [event for event in machine.events if not event.is_private()]


def sending(dice, event):
    arguments = ", ".join(map(dice.value, event.parameters))
    return f"send {event.name}({arguments})".removesuffix("()")


def send(dice, instance):
    triggers = [
        x
        for s in instance.machine.states
        if s in instance.configuration
        for t in s.transitions
        for x in t.triggers
    ]
    awaited = [each for each in triggers if isinstance(each, Signature) and not each.is_private()]
    is_aimed = awaited and dice.chance(0.6)
    return sending(dice, dice.pick(awaited if is_aimed else public_events(instance.machine)))


def tick(dice, instance):
    due = instance.next_tick()
    if due != NEVER and dice.chance(0.4):
        return f"tick {dice.duration(due + dice.pick([-1, 0, 0, 0, 1]))}"
    repeat = f" repeat {dice.between(2, 5)}" if dice.chance(0.15) else ""
    length = dice.literal("time")
    if instance.machine.place.constant(Parser(length).expression()) > due * LONGEST_TICK:
        length = dice.duration(due * dice.between(1, LONGEST_TICK))
    return f"tick {length}{repeat}"


def assignment(dice, name, type_):
    value = dice.pick(NOT_FINITE) if type_.kind == "f32" and dice.wild() else dice.value(type_)
    return f"{name} = {value}"


def command(dice, instance, from_c):
    machine = instance.machine
    inputs = [field for field in machine.fields if field.is_input]
    results = [action for action in machine.actions.values() if action.type]
    private = [event for event in machine.events if event.is_private()]
    is_timed = any(
        s.timers or s.whens or s.blocks["during"] for s in [machine.root, *machine.states]
    )
    is_over = not instance.is_running()
    verb = dice.weighted(
        (10 * bool(public_events(machine)), "send"),
        (8 if is_timed or instance.timers else 1, "tick"),
        (4 * bool(machine.fields), "set"),
        (len(machine.answering()), "answer"),
        (from_c * bool(results), "misanswer"),
        (0.5 * from_c * bool(private), "intrude"),
        (0.2, "seed"),
        (30 if instance.finished else 4 if instance.deferred else 0.4, "stop"),
        (40 if is_over and not instance.finished else 0.2 + 2 * is_over, "start"),
        (2 * from_c * bool(inputs), "poke"),
        (6 * from_c * bool(machine.actions), "inside"),
    )
    if verb in ("set", "poke"):
        field = dice.pick(inputs if verb == "poke" else machine.fields)
        return f"{'#! poke' if verb == 'poke' else verb} {assignment(dice, field.name, field.type)}"
    if verb == "answer":
        query = dice.pick(machine.answering())
        return f"set {assignment(dice, query.name + '()', query.type)}"
    if verb == "misanswer":
        action = dice.pick(results)
        return f"#! poke {assignment(dice, action.name + '()', action.type)}"
    if verb == "intrude":
        return f"#! {sending(dice, dice.pick(private))}"
    if verb == "inside":
        sends = public_events(machine) and dice.chance(0.85)
        inner = send(dice, instance) if sends else dice.pick(["start", "stop", "tick 0s"])
        return f"#! inside {dice.pick(list(machine.actions))} {inner}"
    if verb == "seed":
        return f"seed {dice.random.getrandbits(32)}"
    return {"send": send, "tick": tick}[verb](dice, instance) if verb in ("send", "tick") else verb


def write(dice, machine, length, path, from_c):
    """Returns the commands and the model's reports. `from_c` allows what `fsmc run` cannot do."""
    instance, lines, commands, reports = Instance(machine), [], [], []
    instance.budget = BUDGET
    for number in range(1, length + 1):
        line = command(dice, instance, from_c)
        parsed = script.parse_line(machine, line, number)
        if parsed.verb in script.REPORTED and not reports:
            line, parsed = "start", script.parse_line(machine, "start", number)
        try:
            result = script.perform(instance, parsed)
        except TooMuchWork:
            break
        lines.append(line + "\n")
        commands.append(parsed)
        if result is not None:
            reports.append(script.observe(instance, parsed, result))
    path.write_text("".join(lines))
    return commands, reports


def deck(machine):
    """Commands for the host to deal at random to the members of a crowd."""
    dice, instance = Dice(random.Random(0), 0.25, machine.clock), Instance(machine)
    lines = ["start", "stop", "seed 1", "seed 4294967295"]
    lines += [tick(dice, instance) for _ in range(20)]
    lines += [send(dice, instance) for _ in range(25 * bool(public_events(machine)))]
    lines += [sending(dice, event) for event in machine.events if event.is_private()][:2]
    for field in machine.fields * 10:
        verb = "#! poke" if field.is_input else "set"
        lines.append(f"{verb} {assignment(dice, field.name, field.type)}")
    for query in machine.answering() * 4:
        lines.append(f"#! poke {assignment(dice, query.name + '()', query.type)}")
    return [script.parse_line(machine, line) for line in lines]
