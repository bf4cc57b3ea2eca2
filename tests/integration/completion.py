"""Presses Tab in a real bash and a real zsh, and holds what they offer to the compiler's help."""
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FSMC = os.environ["FSMC"]
SCRIPTS = Path(os.environ["srcdir"], "contrib/completion")

# Control-T prints the line as it then stands, with a mark on each side, and clears it.
SHELLS = {
    "bash": (["bash", "--norc", "-i"], f"""
        source '{SCRIPTS}/fsmc.bash'; bind 'set show-all-if-ambiguous on'
        bind 'set page-completions off'; bind 'set completion-query-items -1'
        show() {{ printf '\\n\\074%s\\076\\076\\n' "$READLINE_LINE"; READLINE_LINE=; }}
        bind -x '"\\C-t": show'"""),
    "zsh": (["zsh", "-f", "-i"], f"""
        fpath=('{SCRIPTS}' $fpath); autoload compinit; compinit -u -D; bindkey -e; LISTMAX=999
        unsetopt list_ambiguous always_last_prompt
        show() {{ printf '\\n\\074%s\\076\\076\\n' "$BUFFER"; BUFFER=; }}
        zle -N show; bindkey '^T' show"""),
}

COMPLETED = {
    "fsmc che": "fsmc check",
    "fsmc do": "fsmc door.fsm",
    "fsmc check do": "fsmc check door.fsm",
    "fsmc check my": r"fsmc check my\ gate.fsm",
    "fsmc import ch": "fsmc import chart.scxml",
    "fsmc door.fsm --tr": "fsmc door.fsm --trace",
    "fsmc door.fsm -o ": "fsmc door.fsm -o out",
    "fsmc check --color ne": "fsmc check --color never",
    "fsmc check --color=ne": "fsmc check --color=never",
    "fsmc draw door.fsm -T me": "fsmc draw door.fsm -T mermaid",
    "fsmc help ver": "fsmc help verify",
}


def listed(section: str, *command: str) -> set[str]:
    text = subprocess.check_output([FSMC, *command, "--help"], text=True)
    entries = text.partition(f"\n{section}:\n")[2].partition("\n\n")[0]
    return set(re.findall(r"^  (\S+)", entries, re.MULTILINE))


class Shell:
    def __init__(self, name: str) -> None:
        command, setup = SHELLS[name]
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.execvp(command[0], command)
        setup = "; ".join(line.strip() for line in setup.strip().splitlines())
        self.exchange(setup + "; printf '\\074ready\\076\\076'\n")

    def exchange(self, keys: str) -> tuple[str, str]:
        """What was shown before the marked line, and that line."""
        os.write(self.terminal, keys.encode())
        shown = b""
        while not (found := re.search(rb"<([^<\n]*)>>", shown)):
            assert select.select([self.terminal], [], [], 120)[0], f"stuck after {keys!r}: {shown}"
            shown += os.read(self.terminal, 65536)
        return shown[: found.start()].decode(), found[1].decode()

    def complete(self, line: str) -> str:
        return self.exchange(line + "\t\x14")[1].rstrip(" /")

    def offers(self, line: str) -> set[str]:
        shown, completed = self.exchange(line + "\t\x14")
        rows = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\0", "", shown).splitlines()
        listing = [row.partition(" -- ")[0] for row in rows if "fsmc " not in row.partition(" -- ")[0]]
        return set(" ".join(listing).split()) or {completed.split()[-1]}

    def close(self) -> None:
        os.close(self.terminal)
        os.waitpid(self.process, 0)


def check(name: str) -> None:
    shell = Shell(name)
    for line, expected in COMPLETED.items():
        assert (completed := shell.complete(line)) == expected, (name, line, completed)
    commands = listed("Commands")
    assert (offered := shell.offers("fsmc help ")) == commands, (name, offered)
    for command in commands:
        offered = shell.offers(f"fsmc {command} -")
        assert offered == listed("Options", command), (name, command, offered)
    assert (offered := shell.offers("fsmc check -W")) == listed("Warnings", "check"), (name, offered)
    shell.close()


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.mkdir("out")
        for file in ("door.fsm", "door.c", "my gate.fsm", "chart.scxml"):
            Path(file).touch()
        os.environ.update(HOME=folder, TERM="vt100", COLUMNS="200", LINES="200", HISTFILE="",
                          PATH=f"{Path(FSMC).parent}:{os.environ['PATH']}")
        for name in SHELLS:
            if not shutil.which(name):
                print(f"SKIP: {name} is not installed")
                return 77
            check(name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
