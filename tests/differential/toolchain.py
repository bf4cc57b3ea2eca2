"""Runs fsmc and the C compiler, which the environment names as FSMC and CC."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

HOST = Path(__file__).resolve().parent / "host"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
EXACT = ["-std=c99", "-ffp-contract=off"]
SANITIZE = ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
INSTRUCTION_SETS = {
    "portable": (),
    "AVX2": ("-mavx2",),
    "AVX-512": ("-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"),
}
PATIENCE = 300  # seconds, after which a program is taken to hang


class Failure(Exception):
    """A program failed, or two implementations disagree."""


def run(*command, text=None, cwd=None):
    """Returns the standard output."""
    return complete(*command, text=text, cwd=cwd).stdout


def complete(*command, text=None, cwd=None, statuses=(0,)):
    """Returns the process, which must have ended with one of these statuses."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            input=text,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
            cwd=cwd,
        )
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{Path(words[0]).name} hangs") from error
    if done.returncode not in statuses:
        errors = [line for line in done.stderr.splitlines() if "error" in line]
        details = "\n".join(errors[:5]) or done.stderr[-2000:] or done.stdout[-2000:]
        raise Failure(f"{Path(words[0]).name} ends with status {done.returncode}\n{details}")
    return done


def builds_and_runs(cc, flags, condition="1"):
    """Whether a program builds with these flags, and finds the condition true here."""
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder) / "probe"
        try:
            run(
                *cc,
                *flags,
                "-xc",
                "-",
                "-o",
                probe,
                text=f"int main(void) {{ return !({condition}); }}",
            )
            run(probe)
        except Failure:
            return False
    return True


def processor_runs(cc, flags):
    features = [f'__builtin_cpu_supports("{flag.removeprefix("-m")}")' for flag in flags]
    return builds_and_runs(cc, flags, " && ".join(["1", *features]))


class Toolchain:
    """Keeps the runtime and the host compiled in `folder`, with and without the sanitizer."""

    def __init__(self, folder, quick_cc=None):
        """A quick compiler takes only the machines. It is for long runs, which repay -O2."""
        self.fsmc = os.environ.get("FSMC", "fsmc")
        self.cc = shlex.split(quick_cc or os.environ.get("CC", "cc"))
        self.support_cc = shlex.split(os.environ.get("CC", "cc")) + ["-O2"] * bool(quick_cc)
        self.runtime = folder / "runtime"
        self.objects = {}
        run(self.fsmc, "runtime", "-o", self.runtime)

    def support(self, sanitized):
        if sanitized not in self.objects:
            folder = self.runtime / ("sanitized" if sanitized else "plain")
            folder.mkdir()
            sources = [*self.runtime.glob("*.c"), *HOST.glob("*.c")]
            run(
                *self.support_cc,
                *EXACT,
                *SANITIZE * sanitized,
                "-I",
                self.runtime,
                "-c",
                *sources,
                cwd=folder,
            )
            self.objects[sanitized] = sorted(folder.glob("*.o"))
        return self.objects[sanitized]

    def link(self, source, flags):
        """Builds the host for the machines in `source`, and returns the program."""
        program, support = source.with_suffix(""), self.support(SANITIZE[0] in flags)
        includes = ["-I", self.runtime, "-I", HOST]
        run(*self.cc, *EXACT, *STRICT, *flags, *includes, source, *support, "-o", program)
        return program
