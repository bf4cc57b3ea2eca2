"""Plays a machine's scripts through `fsmc run` and generated C, against the reports expected."""

import json
from dataclasses import dataclass
from pathlib import Path

import host
import random_script
import script
from machine import Machine
from toolchain import Failure, complete, run

CROWD_SIZES = (1, 13, 64, 293)  # around the widths of vectors, and past one batch of them


@dataclass(frozen=True)
class Build:
    """One way to turn a machine into a program."""

    options: tuple  # for fsmc
    flags: tuple = ()  # for the C compiler

    def __str__(self):
        return " ".join(["fsmc", *self.options, "| cc", *self.flags])


@dataclass
class Play:
    """A script file, and what playing it must report."""

    path: object
    commands: list
    expected: list

    def check(self, reports):
        difference = script.first_difference(self.expected, reports)
        if difference:
            raise Failure(f"{difference}\n  in {self.path.name}")


class Trial:
    def __init__(self, path):
        self.path, self.machine, self.plays = path, Machine(path), []

    def add_script(self, path, budget=float("inf")):
        """Expects of the script what the model does."""
        commands = script.parse(self.machine, path.read_text())
        self.plays.append(Play(path, commands, script.play(self.machine, commands, budget)))

    def fsmc(self, tools, command):
        """The start of a command line that reads this machine."""
        return [tools.fsmc, command, self.path, *self.machine.options()]

    def simulate(self, tools):
        for play in self.plays:
            if script.HOST_ONLY not in play.path.read_text():
                done = complete(*self.fsmc(tools, "run"), play.path, "--json", statuses=(0, 1))
                if done.returncode and not done.stdout:
                    raise Failure(f"{Path(tools.fsmc).name} refuses\n{done.stderr[:2000]}")
                reports = script.read_reports(done.stdout)
                if "errors are shown" not in done.stderr:  # beyond its limit, fsmc names no more
                    script.add_broken(reports, play.expected, done.stderr)
                play.check(reports)
                if done.returncode != any(report["broken"] for report in play.expected):
                    raise Failure(f"status {done.returncode} for {play.path.name}")

    def generate(self, tools, build, folder):
        """Returns the glue."""
        options = host.spell_options(self.machine, build.options)
        run(*self.fsmc(tools, "build"), "-o", folder, *options)
        header = (folder / f"{self.path.stem}.h").read_text()
        has_seed = f" {self.machine.name}_seed(" in header
        return host.Glue(self.machine).text(self.path.stem, has_seed, build.options)

    def execute(self, tools, build, program, index):
        traced = "--trace" in build.options
        info = json.loads(run(*self.fsmc(tools, "info"), "--json")) if traced else None
        for play in self.plays:
            output = run(program, index, text=host.encode(self.machine, play.commands))
            play.check(host.decode(self.machine, output.replace("-nan", "nan"), info))
        if "--crowd" in build.options:
            deck = host.encode(self.machine, random_script.deck(self.machine))
            for size in CROWD_SIZES:
                run(program, index, size, text=deck)


def simulate_all(tools, trials):
    """Yields each trial that fails, with its failure."""
    for trial in trials:
        try:
            trial.simulate(tools)
        except Failure as failure:
            yield trial, failure


def link_all(tools, build, glues, folder):
    """Yields each trial with its program and its index there, or with a Failure.

    One run of the C compiler takes all the machines. If it fails, halving finds the culprits.
    """
    source = folder / "all.c"
    source.write_text(host.unit(glues.values(), [trial.machine.name for trial in glues]))
    try:
        program = tools.link(source, build.flags)
    except Failure as failure:
        items, half = list(glues.items()), len(glues) // 2
        if half == 0:
            yield items[0][0], failure
            return
        for part in (items[:half], items[half:]):
            yield from link_all(tools, build, dict(part), folder)
        return
    yield from ((trial, (program, index)) for index, trial in enumerate(glues))


def compile_all(tools, build, trials, folder):
    """Yields each trial that fails as generated C, with its failure."""
    glues = {}
    for trial in trials:
        try:
            glues[trial] = trial.generate(tools, build, folder)
        except Failure as failure:
            yield trial, failure
    for trial, outcome in link_all(tools, build, glues, folder) if glues else ():
        try:
            if isinstance(outcome, Failure):
                raise outcome
            trial.execute(tools, build, *outcome)
        except Failure as failure:
            yield trial, failure


def failures(tools, build, trials, folder):
    """The build None stands for `fsmc run`."""
    return compile_all(tools, build, trials, folder) if build else simulate_all(tools, trials)
