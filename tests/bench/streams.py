"""Streams of events for the dispatch benchmark, found by exploring the tests' reference model."""

import random
import sys

from common import HERE

sys.path.append(str(HERE.parent / "differential"))

from machine import Machine  # noqa: E402
from model import Instance, Result  # noqa: E402

LENGTH = 500_000  # a branch predictor learns much shorter streams by heart
SHORTEST_CYCLE = 12


def explore(path):
    """Returns the number of events, and each situation's handled (event, next situation) pairs."""
    machine = Machine(path)
    instance = Instance(machine)
    instance.start()

    def situation():
        return frozenset(instance.configuration), tuple(instance.values.items())

    first = situation()
    moves, waiting = {}, [first]
    while waiting:
        current = waiting.pop()
        if current not in moves:
            moves[current] = []
            for number, event in enumerate(machine.events):
                instance.configuration, instance.values = set(current[0]), dict(current[1])
                if instance.send(event, ()) == Result.HANDLED:
                    moves[current].append((number, situation()))
                    waiting.append(situation())
    numbers = {each: index for index, each in enumerate(moves)}
    return len(machine.events), [[(e, numbers[to]) for e, to in pairs] for pairs in moves.values()]


def walk(dice, moves):
    """Yields handled events for ever, each with the situation that it leads to."""
    current = 0
    while True:
        event, current = dice.choice(moves[current])
        yield event, current


def cycle(dice, moves, length):
    """A walk that ends where it began, after a lead-in."""
    events, first_visit = [], {}
    for event, situation in walk(dice, moves):
        events.append(event)
        start = first_visit.setdefault(situation, len(events))
        if len(events) - start >= SHORTEST_CYCLE:
            return (bytes(events) + bytes(events[start:]) * (length // SHORTEST_CYCLE))[:length]


def make(path, length=LENGTH):
    dice = random.Random(1)
    event_count, moves = explore(path)
    return {
        "cyclic": cycle(dice, moves, length),
        "random": bytes(dice.choices(range(event_count), k=length)),
        "handled": bytes(event for (event, _), _ in zip(walk(dice, moves), range(length))),
    }
