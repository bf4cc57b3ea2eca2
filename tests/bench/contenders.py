"""A contender is one implementation of a subject, and a target is a compiler with its flags."""

import functools
from dataclasses import dataclass
from pathlib import Path

from common import FSMC, HERE, build_runtime, run, write

MACHINES = HERE / "machines"


@dataclass(frozen=True)
class Contender:
    source: Path
    actions: Path
    folder: Path  # its own, for what is built from it
    drive: str  # how play.c hands it a stream: EVENTS, TICKS, BYTES or BUFFERS
    is_generated: bool = False


@dataclass(frozen=True)
class Target:
    name: str
    compiler: tuple[str, ...]
    flags: tuple[str | Path, ...]
    folder: Path


def generate(text: str, options: list[str], folder: Path) -> Path:
    run(FSMC, "build", write(folder / "bench.fsm", text), *options, "-o", folder)
    return folder / "bench.c"


@functools.cache
def runtime_of(target: Target) -> Path:
    return build_runtime(target.folder / f"runtime-{target.name}", target.compiler, target.flags)


@functools.cache
def compile_for(target: Target, source: Path, folder: Path, *flags: str | Path) -> Path:
    result = folder / f"{source.stem}-{target.name}.o"
    folder.mkdir(parents=True, exist_ok=True)
    includes = ["-I", HERE, "-I", MACHINES, "-I", runtime_of(target).parent]
    run(*target.compiler, *target.flags, *includes, *flags, "-c", source, "-o", result)
    return result


def machine_object(target: Target, contender: Contender) -> Path:
    if contender.source.suffix == ".o":
        return contender.source
    return compile_for(target, contender.source, contender.folder)


def driver_object(target: Target, contender: Contender) -> Path:
    flags = ["-DGENERATED", "-I", contender.source.parent] if contender.is_generated else []
    folder = contender.folder if contender.is_generated else target.folder / contender.drive
    return compile_for(target, HERE / "play.c", folder, f"-D{contender.drive}", *flags)


def objects_of(target: Target, contender: Contender) -> list[Path]:
    """All of a program but its main function and the runtime."""
    return [
        driver_object(target, contender),
        machine_object(target, contender),
        compile_for(target, contender.actions, contender.folder.parent),
    ]
