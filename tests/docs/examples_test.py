#!/usr/bin/env python3
"""Compiles or runs every example in the README, docs/ and the manuals.

Each page gets an empty folder, where its examples are taken in order. What follows an example's
opening fence (in a manual, `.\\" example:` on the line before `.Bd`) says what to do with it:

    fsm [NAME]      a machine, or members to wrap in one: built, without a warning, and compiled;
                    its claims pass --strict, unless the page shows them broken
    c NAME          a whole file: compiled
    c, c body       declarations, or statements, that use the last machine's header (the one that a
                    console example made, if any): compiled
    script NAME     run on the last machine
    console         each `$ command` is run, and must print what follows it; `...` matches anything
    LANGUAGE NAME   saved; so is any example whose last word is `invalid`
    LANGUAGE from PATH   lines that stand in that order in a file of the folder or of the project
    sh, text, mermaid    left alone
    make, m4, cmake, meson   left to tests/integration, which builds the recipes
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOP = Path(os.environ["srcdir"])
FSMC = Path(os.environ["FSMC"])
ARENA = Path(os.environ["builddir"], "examples/arena/fsm-arena")
README = TOP / "README.md"
STRICT = "-Wall -Wextra -Werror"


class Mismatch(Exception):
    pass


@dataclass
class Example:
    line: int
    words: list[str]
    text: str


def markdown_examples(page: str) -> Iterator[Example]:
    for match in re.finditer(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", page, re.MULTILINE):
        text = re.sub(f"(?m)^{match[1]}", "", match[3])
        yield Example(page.count("\n", 0, match.start()) + 1, match[2].split(), text)


def manual_examples(page: str) -> Iterator[Example]:
    pattern = r'^(?:\.\\" example:(.*)\n)?\.Bd -literal.*\n((?:.*\n)*?)\.Ed$'
    escapes = {r"\-": "-", r"\&": "", r"\e": "\\", r"\(aq": "'", r"\(dq": '"'}
    for match in re.finditer(pattern, page, re.MULTILINE):
        text = re.sub(r"\\(\(..|.)", lambda found: escapes.get(found[0], found[0]), match[2])
        yield Example(page.count("\n", 0, match.start()) + 1, (match[1] or "").split(), text)


def matches(expected: str, actual: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?"
        if line.strip() == "..."
        else ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
        for line in expected.splitlines()
    )
    return re.fullmatch(pattern, actual) is not None


class Folder:
    """The scratch folder of one page."""

    def __init__(self, scratch: Path, page: str) -> None:
        self.page = page
        self.path = scratch / "work"
        self.built = scratch / "built"  # apart, so that a console example sees only its own files
        self.machine = ""
        self.path.mkdir()
        self.built.mkdir()
        (self.path / "examples").symlink_to(TOP / "examples")
        tools = scratch / "bin"
        tools.mkdir()
        (tools / "fsmc").symlink_to(FSMC)
        (tools / "fsm-arena").symlink_to(ARENA)
        flags = f"{os.environ['CFLAGS']} {os.environ['LDFLAGS']}"
        include = shlex.quote(os.environ["FSMRT_INCLUDE"])
        library = shlex.quote(str(Path(os.environ["FSMRT_LIB"]).parent))
        (tools / "cc").write_text(
            f"#!/bin/sh\nPATH={shlex.quote(os.environ['PATH'])}\n"
            f'case " $* " in *" -c "*) ;; *) set -- -L{library} "$@" ;; esac\n'
            f'exec {os.environ["CC"]} {flags} -I{include} "$@"\n'
        )
        (tools / "cc").chmod(0o755)
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFL"))
        } | {"PATH": f"{tools}:{os.environ['PATH']}", "LC_ALL": "C"}

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["bash", "--posix", "-o", "pipefail", "-c", command],
            cwd=self.path, env=self.environment, check=False, timeout=300,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8",
        )  # fmt: skip

    def must_pass(self, command: str, quietly: bool = True) -> None:
        done = self.run(command)
        if done.returncode or (quietly and done.stdout):
            raise Mismatch(f"{command} exits {done.returncode}:\n{done.stdout}")

    def save(self, name: str, text: str) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")

    def compile(self, name: str, flags: str = "") -> None:
        self.must_pass(f"cc {STRICT} {flags} -I. -I../built -Iexamples/arena -c {name} -o ../built/example.o")

    def take_machine(self, name: str | None, text: str) -> None:
        if not re.search(r"(?m)^(sub)?machine \w+", text) and not name:
            text = f"machine example {{\n{text}}}\n"
        machine = re.search(r"(?m)^machine (\w+)", text)
        name = name or f"{machine[1] if machine else 'library'}.fsm"
        self.save(name, text)
        if not machine:
            self.must_pass(f"fsmc check {name}")
            return
        self.machine = name
        options = "--record" if f"fsmc --record {name}" in self.page else ""
        self.must_pass(f"fsmc build {name} {options} -o ../built")
        self.compile(f"../built/{Path(name).stem}.c")
        if re.search(r"\bassert\b", text):
            self.verify(name)

    def verify(self, name: str) -> None:
        done = self.run(f"fsmc verify --strict {name}")
        faults = re.findall(r"(?m)^(?:broken|vacuous|undecided|proved for) .*", done.stdout)
        if done.returncode and not (faults and all(fault in self.page for fault in faults)):
            raise Mismatch(f"{name} does not pass --strict:\n{done.stdout}")

    def take_c(self, name: str | None, text: str) -> None:
        if name and name != "body":
            self.save(name, text)
            self.compile(name, "-x c")
            return
        if name:
            text = f"void example(void);\nvoid example(void)\n{{\n{text}}}\n"
        header = f'"{Path(self.machine).stem}.h"' if self.machine else "<fsmrt.h>"
        self.save("../fragment.c", f"#include {header}\n{text}")
        self.compile("../fragment.c", "-Wno-unused")

    def take_session(self, text: str) -> None:
        if not text.startswith("$ "):
            raise Mismatch("a console example starts with '$ '")
        for command, expected in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text):
            done = self.run(command)
            actual = done.stdout
            if done.returncode not in range(4):  # A session may show any of fsmc's own statuses.
                raise Mismatch(f"{command} exits {done.returncode}:\n{actual}")
            if not matches(expected, actual):
                raise Mismatch(f"{command} prints:\n{actual}instead of:\n{expected}")

    def take_excerpt(self, name: str, text: str) -> None:
        found = [place / name for place in (self.path, self.built, TOP) if (place / name).is_file()]
        if not found:
            raise Mismatch(f"there is no file {name}")
        lines = (line.strip() for line in found[0].read_text(encoding="utf-8").splitlines())
        for line in map(str.strip, text.splitlines()):
            if line not in ("", "...") and line not in lines:
                raise Mismatch(f"{name} does not go on with: {line}")

    def take(self, example: Example) -> None:
        language, name = (*example.words, None, None)[:2]
        if name == "from":
            self.take_excerpt(example.words[2], example.text)
        elif name and example.words[-1] == "invalid":
            self.save(name, example.text)
        elif language == "fsm":
            self.take_machine(name, example.text)
        elif language == "c":
            self.take_c(name, example.text)
        elif language == "script":
            self.save(name or "example.script", example.text)
            self.must_pass(f"fsmc run {self.machine} {name or 'example.script'}", quietly=False)
        elif language == "console":
            self.take_session(example.text)
        elif name:
            self.save(name, example.text)
        elif language not in ("sh", "text", "mermaid", "make", "m4", "cmake", "meson"):
            raise Mismatch(f"nothing tests this example; {Path(__file__).name} lists the kinds")


def broken_links(page: Path, text: str) -> Iterator[str]:
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text)
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists():
            yield path
        elif anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            if anchor not in (re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles):
                yield f"{path}#{anchor}"


def faults_of(page: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    is_markdown = page.suffix == ".md"
    if is_markdown:
        is_in_docs = page.parent.samefile(TOP / "docs")
        if is_in_docs and f"(docs/{page.name})" not in README.read_text("utf-8"):
            yield f"{page}: the README's table does not list this page"
        yield from (f"{page}: the link to {link} is broken" for link in broken_links(page, text))
    examples = list(markdown_examples(text) if is_markdown else manual_examples(text))
    print(f"{page.name}: {len(examples)} examples")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch), text)
        for example in examples:
            try:
                folder.take(example)
            except Mismatch as mismatch:
                yield f"{page}:{example.line}: {mismatch}"


def main() -> int:
    pages = [Path(word) for word in sys.argv[1:]] or [
        README,
        *sorted(TOP.glob("docs/*.md")),
        *sorted(TOP.glob("man/*.[1-9]")),
    ]
    faults = [fault for page in pages for fault in faults_of(page)]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
