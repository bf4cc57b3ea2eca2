"""What the benchmarks share: their folder, the tools, and printing."""

import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FSMC = os.environ.get("FSMC", "fsmc")
CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))
SEED = int(os.environ.get("BENCH_SEED", "1"))  # of the random machines
HOST_FLAGS = ["-O2", "-ffp-contract=off", "-D_XOPEN_SOURCE=700", "-DNDEBUG", "-I", HERE]


def run(*command, **options):
    """Returns the standard output, or ends the benchmark."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(words)}\n{done.stdout}{done.stderr[:4000]}")
    return done.stdout


def measure_fsmc(arguments: str, folder: Path, feed: str = os.devnull) -> tuple[float, float]:
    """Seconds of processor time, and peak MiB, of fsmc run in `folder` with `feed` as its input.

    GNU time stands between, because a child of Python would count Python's memory as its own.
    """
    timer = shutil.which("time") or sys.exit("this benchmark needs GNU time")
    program = os.path.abspath(shutil.which(FSMC) or FSMC)
    words = [timer, "-f", "%M", "-o", "memory", program, *arguments.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(folder / feed, "rb") as text:
        done = subprocess.run(words, cwd=folder, stdin=text, stdout=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(f"fsmc {arguments} failed in {folder}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, int((folder / "memory").read_text()) / 1024


def succeeds(*command, text):
    try:
        return subprocess.run(command, input=text, capture_output=True, text=True).returncode == 0
    except FileNotFoundError:
        return False


def write(path, text):
    """Leaves an unchanged file alone, so that what was built from it stays fresh."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    return path


def build_runtime(folder, compiler, flags):
    """Returns a library in `folder`, beside the runtime's sources and their objects."""
    folder.mkdir(parents=True, exist_ok=True)
    run(FSMC, "runtime", "-o", folder)
    run(*compiler, *flags, "-c", *sorted(folder.glob("*.c")), cwd=folder)
    library = folder / "libfsmrt.a"
    library.unlink(missing_ok=True)
    archiver = run(*compiler, "-print-prog-name=ar").strip()
    run(archiver, "rcs", library, *sorted(folder.glob("*.o")))
    return library


def median_ratio(numerators, denominators):
    """Pairs the times of each round, so that a slow spell touches both sides."""
    return statistics.median(a / b for a, b in zip(numerators, denominators, strict=True))


def print_table(title, rows):
    cells = [[f"{c:.2f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    print(f"\n{title}\n")
    for row in cells:
        rest = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:]))
        print("  ".join(["", row[0].ljust(widths[0]), *rest]), flush=True)
