"""Cuts a failing machine and script down for as long as they fail in the same way."""

import re

from random_script import BUDGET
from toolchain import Failure, run
from trial import Trial, failures

OPERAND = re.compile(r"\(|\b[a-z][\w.]*\b(?!\()")


def depth(line):
    return len(line) - len(line.lstrip())


def end_of_item(lines, start):
    """The line after a member or statement and all that it holds."""
    if not lines[start].endswith("{"):
        return start + 1
    return (
        next(i for i in range(start + 1, len(lines)) if depth(lines[i]) <= depth(lines[start])) + 1
    )


def closing(line, start):
    level = 0
    for index in range(start, len(line)):
        level += {"(": 1, ")": -1}.get(line[index], 0)
        if level == 0:
            return index + 1
    return len(line)


def simpler_lines(line):
    """The line with a parenthesised expression replaced by one of its operands."""
    for group in re.finditer(r"(?<!\w)\(", line):
        start, end = group.start(), closing(line, group.start())
        position = start + 1
        while operand := OPERAND.search(line, position, end):
            position = closing(line, operand.start()) if operand[0] == "(" else operand.end()
            yield line[:start] + line[operand.start() : position] + line[end:]
    yield re.sub(r" wraps\b|(?<![\w.])private ", "", line)
    yield re.sub(r" -> [\w., ]*\w", "", line)
    yield re.sub(r"(?<=\w) if .*?(?= ->| \{|;)", "", line)


def candidates(lines, index):
    """Smaller texts that differ from `index` on, the boldest first."""
    if lines[index].strip() == "}":
        return
    ends = [end_of_item(lines, index)]
    while ends[-1] < len(lines) and depth(lines[ends[-1]]) == depth(lines[index]):
        ends.append(end_of_item(lines, ends[-1]))
    for count in sorted(
        {len(ends), max(len(ends) // 2, 1), max(len(ends) // 8, 1), 1}, reverse=True
    ):
        yield lines[:index] + lines[ends[count - 1] :]
    if ends[0] > index + 2:
        yield lines[: index + 1] + lines[ends[0] - 1 :]


def simplifications(lines, index):
    for line in simpler_lines(lines[index]):
        if line != lines[index]:
            yield [*lines[:index], line, *lines[index + 1 :]]


def symptom(failure):
    """What must stay the same: the key that differs, or the program that fails."""
    return str(failure).split()[0]


class Shrinker:
    """Rewrites the trial's files in place."""

    def __init__(self, tools, build, trial, failure):
        self.tools, self.build, self.failure = tools, build, failure
        self.path, self.scripts = trial.path, [play.path for play in trial.plays]

    def still_fails(self):
        try:
            trial = Trial(self.path)
            for path in self.scripts:
                trial.add_script(path, BUDGET)
            if symptom(self.failure) != symptom_of_fsmc(self.tools):
                run(*trial.fsmc(self.tools, "check"))
        except Exception:  # the model meets an invalid machine with any error at all
            return False
        for _, failure in failures(self.tools, self.build, [trial], self.path.parent):
            if symptom(failure) == symptom(self.failure):
                self.failure = failure
                return True
        return False

    def reduce(self, path, proposals):
        """Returns whether the file shrank."""
        lines = original = path.read_text().splitlines()
        index = 0
        while index < len(lines):
            for candidate in proposals(lines, index):
                path.write_text("".join(line + "\n" for line in candidate))
                if self.still_fails():
                    lines = candidate
                    break
            else:
                index += 1
        path.write_text("".join(line + "\n" for line in lines))
        return lines != original

    def shrink(self):
        """Returns the failure of what is left."""
        sources = sorted(self.path.parent.glob("*.fsm"))
        steps = [(path, candidates) for path in self.scripts + sources]
        while any([self.reduce(*step) for step in steps]):
            pass
        for path in sources:
            self.reduce(path, simplifications)
            self.reduce(path, candidates)
        return self.failure


def symptom_of_fsmc(tools):
    return symptom(Failure(tools.fsmc.rpartition("/")[2]))
