"""Reads the scripts of `fsmc run`, plays them on the model, and compares the reports.

Three more commands, comments to `fsmc run`, do what only a C host can:

    #! poke NAME = VALUE        sets an input or a result without clamping it to its range
    #! send EVENT               dispatches an event, even a private one
    #! inside ACTION COMMAND    the action's next call makes this send, tick, start or stop
"""

import json
import re
from dataclasses import dataclass, replace

from arithmetic import TYPES, Generator
from model import Instance, Result
from scope import Signature
from syntax import Parser

HOST_ONLY = "#!"
BEFORE_COMMENT = re.compile(r"(?:'\\?.\w*'|[^#])*")
DIAGNOSTIC = re.compile(r"^(?:.*/)?([^/\s]+):(\d+):\d+: (error|warning|note): ", re.M)
REPORTED = ("start", "stop", "send", "tick")


@dataclass
class Command:
    verb: str
    text: str
    subject: object = None  # the event, field, query or action
    values: tuple = ()
    inner: object = None
    line: int = None


def named(items, parser):
    name = ".".join(parser.path())
    return next(item for item in items if item.name == name)


def parse_command(machine, parser, text):
    def value():
        return machine.place.constant(parser.expression())

    def unranged(type_, value):
        """What C can pass, which leaves the range to the machine."""
        passed = TYPES.get(type_.name, type_).store(value)
        return type_.store(value) if type_.wraps and passed != value else passed

    command = Command(parser.take(), text)
    if command.verb == "send":
        command.subject = named(machine.events, parser)
        pairs = zip(command.subject.parameters, parser.parenthesised(value), strict=True)
        command.values = tuple(unranged(type_, each) for type_, each in pairs)
    elif command.verb == "tick":
        command.values = (value(), value() if parser.accept("repeat") else 1)
    elif command.verb == "seed":
        command.values = (value(),)
    elif command.verb == "inside":
        command.subject = named(machine.actions.values(), parser)
        command.inner = parse_command(machine, parser, text)
    elif command.verb in ("set", "poke"):
        is_query = parser.peek(parser.tokens[parser.position:].index("=") - 1) == ")"
        command.subject = named(machine.answering() if is_query else machine.fields, parser)
        parser.parenthesised(value)
        parser.expect("=")
        type_, given = command.subject.type, value()
        command.values = (type_.store(given) if command.verb == "set" else unranged(type_, given),)
        command.verb = "answer" if is_query else "set"
    elif command.verb not in REPORTED:
        raise SyntaxError(f"unsupported command: {text}")
    return command


def parse_line(machine, line, number=None):
    text = BEFORE_COMMENT.match(line.removeprefix(HOST_ONLY))[0].strip()
    return replace(parse_command(machine, Parser(text), text), line=number) if text else None


def parse(machine, text):
    """The commands, with the implied start written out."""
    lines = enumerate(text.splitlines(), 1)
    commands = [c for number, line in lines if (c := parse_line(machine, line, number))]
    for index, command in enumerate(commands):
        if command.verb in REPORTED:
            if command.verb != "start":
                commands.insert(index, Command("start", "start", line=command.line))
            break
    return commands


def gravest(results):
    return min(results) if min(results) < 0 else max(results)


def perform(instance, command):
    """Returns the result, if the command has one."""
    match command.verb:
        case "start":
            return instance.start()
        case "stop":
            return instance.stop()
        case "send":
            return instance.send(command.subject, command.values)
        case "tick":
            return gravest([instance.tick(command.values[0]) for _ in range(command.values[1])])
        case "seed":
            instance.generator = Generator(command.values[0])
        case "set":
            instance.values[command.subject] = command.values[0]
        case "answer":
            instance.answers[command.subject] = command.values[0]
        case "inside":
            reactions = instance.reactions.setdefault(command.subject, [])
            reactions.append(lambda: perform(instance, command.inner))
    return None


def number(text):
    """One spelling for each number, however the JSON wrote it. It keeps the sign of zero."""
    return repr(float(text))


def show_values(fields, values):
    """The `values` of a report, as `read_reports` gives them."""

    def show(type_, value):
        if type_.kind == "bool":
            return bool(value)
        return type_.show(value) if type_.members else number(type_.show(value))

    return {field.name: show(field.type, value) for field, value in zip(fields, values)}


def show_transition(source, targets):
    return f"{source} -> {', '.join(targets)}"


def observe(instance, command, result):
    """What `fsmc run --json` reports, and what else the C interface shows."""
    states = instance.machine.states
    active = [leaf.short_name for leaf in instance.leaves()]
    report = {
        "command": command.text,
        "result": Result(result).name.lower(),
        "trace": instance.trace,
        "active": active,
        "values": show_values(instance.machine.fields, instance.values.values()),
        "calls": [line for line in instance.trace if not line.startswith(("enter ", "exit "))],
        "transitions": [
            show_transition(taken.source.short_name, [t.short_name for t in taken.targets])
            for taken in instance.taken
        ],
        "events": [event.name for event in instance.handled if isinstance(event, Signature)],
        "in": [state.short_name for state in states if state in instance.configuration],
        "current": active[0] if active else None,
        "next_tick": instance.next_tick(),
        "polling": instance.polling(),
        "finished": instance.finished,
        "timers": {each.event.name: each.left(instance) for each in instance.machine.countdowns},
        "line": command.line,
        "broken": sorted(instance.broken),
    }
    instance.trace, instance.taken, instance.handled = [], [], []
    return report


def play(machine, commands, budget=float("inf")):
    """The model's reports."""
    instance, reports = Instance(machine), []
    instance.budget = budget
    for command in commands:
        result = perform(instance, command)
        if result is not None:
            reports.append(observe(instance, command, result))
    return reports


def read_reports(text):
    """Reads JSON lines. IEEE 754 leaves the sign of a NaN open, so it is dropped."""
    lines = re.sub(r"-nan\b", "nan", text).splitlines()
    return [json.loads(line, parse_int=number, parse_float=number) for line in lines]


def add_broken(reports, expected, errors):
    """Gives each report of `fsmc run` the claims that it has called broken up to that line."""
    failures, line = [], None
    for file, number, severity in DIAGNOSTIC.findall(errors):
        if severity != "note":
            line = int(number) if severity == "error" else None
        elif line:
            failures.append((line, f"{file}:{number}"))
    # An implied start shares its line with the next command, which answers for both.
    for line, report in {wanted["line"]: each for wanted, each in zip(expected, reports)}.items():
        report["broken"] = sorted({where for at, where in failures if at <= line})


def first_difference(expected, actual):
    """Compares the keys that both sides have. Returns a description, or None."""
    for index, (wanted, found) in enumerate(zip(expected, actual), 1):
        for key in wanted:
            if key in found and wanted[key] != found[key]:
                where = f"`{key}` of report {index}, for `{wanted['command']}`"
                return f"{where}\n{contrast(wanted[key], found[key])}"
    if len(expected) != len(actual):
        return f"{len(actual)} reports in place of {len(expected)}"
    return None


def contrast(wanted, found):
    """Two values, cut down to the neighbourhood of their difference."""
    if isinstance(wanted, dict):
        same = {key for key in wanted if wanted[key] == found.get(key)}
        wanted, found = ({k: v for k, v in d.items() if k not in same} for d in (wanted, found))
    elif isinstance(wanted, list):
        alike = [a == b for a, b in zip(wanted, found)] + [False]
        start = max(alike.index(False) - 6, 0)
        wanted, found = wanted[start : start + 14], found[start : start + 14]
    return f"  expected {wanted}\n  found    {found}"
