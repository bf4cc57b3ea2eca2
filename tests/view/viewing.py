"""What the viewer's tests share: a scratch copy of the lift, its recorder, and servers."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["builddir"]).resolve()
FSMC = BUILD / "fsmc/fsmc"


def fsmc(*arguments, status=0, **options):
    done = subprocess.run([FSMC, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done


def eventually(read, wanted):
    """Returns the last reading, once it is as wanted or a generous time has passed."""
    deadline = time.monotonic() + 60
    while not wanted(value := read()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return value


class ViewerCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)

    def host(self):
        """The program that records the lift."""
        if Path("host").exists():
            return "./host"
        fsmc("--record", HERE / "lift.fsm", "-o", ".")
        compiler = shlex.split(f"{os.environ['CC']} {os.environ['CFLAGS']} {os.environ['LDFLAGS']}")
        sources = [HERE / "host.c", "lift.c", BUILD / "runtime/libfsmrt.a"]
        includes = ["-I.", f"-I{HERE.parents[1] / 'runtime'}"]
        subprocess.run([*compiler, *includes, *sources, "-o", "host"], check=True)
        return "./host"

    def setUp(self):
        for name in ("lift.fsm", "lift.script"):
            shutil.copyfile(HERE / name, name)

    def record(self, calls):
        Path("lift.log").write_bytes(subprocess.check_output([self.host(), str(calls)]))

    def edit(self, old, new, path=Path("lift.fsm")):
        """As editors save: by renaming a new file over the old."""
        self.assertIn(old, path.read_text())
        Path("draft").write_text(path.read_text().replace(old, new))
        os.replace("draft", path)

    def serve(self, *arguments, **options):
        """Returns the page's address."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = subprocess.Popen([FSMC, "view", *arguments], text=True, **pipes, **options)
        self.addCleanup(self.stop, server)
        return server.stdout.readline().strip()

    def stop(self, server):
        server.terminate()
        _, complaints = server.communicate()
        self.assertEqual(server.returncode, -signal.SIGTERM, complaints)
