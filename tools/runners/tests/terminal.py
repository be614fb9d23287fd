"""Finds the dialogues that test the prompt, and holds each through a pseudo-terminal."""

import contextlib
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from typing import Optional

from runners.project import ROOT
from runners.tests.case import Case
from runners.tests.transcripts import EXCHANGE, FOLDER

# Forking to set this up is unsafe among threads, so the child does it: it takes the terminal as
# its own, which makes Ctrl-C a signal.
ADOPT_TERMINAL = ("import fcntl, os, signal, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
                  "signal.signal(signal.SIGPIPE, signal.SIG_DFL);"
                  "signal.signal(signal.SIGINT, signal.SIG_DFL);"  # A background job ignores it.
                  "os.execv(sys.argv[1], sys.argv[1:])")
KEYS = {"Enter": "\r", "Tab": "\t", "Esc": "\x1b", "Up": "\x1b[A", "Left": "\x1b[D",
        "Backspace": "\x7f", **{f"Ctrl-{chr(64 + code)}": chr(code) for code in range(1, 27)}}


def expand_keys(text: str) -> str:
    return re.sub(r"<([\w-]+)>", lambda match: KEYS.get(match[1], match[0]), text)


class Terminal:
    def __init__(self, descriptor: int, timeout: float):
        self.descriptor = descriptor
        self.deadline = time.monotonic() + timeout
        self.output = b""
        self.seen = 0  # Each expectation is looked for after the last.

    def read(self) -> bool:
        """Returns false once the time is up, or the other side has closed."""
        if not select.select([self.descriptor], [], [], max(self.deadline - time.monotonic(), 0))[0]:
            return False
        try:
            more = os.read(self.descriptor, 65536)
        except OSError:
            return False
        self.output += more.replace(b"\r", b"")
        return bool(more)

    def wait_for(self, text: str) -> bool:
        wanted = text.encode()
        while (place := self.output.find(wanted, self.seen)) < 0:
            if not self.read():
                return False
        self.seen = place + len(wanted)
        return True

    def take_step(self, kind: str, text: str) -> bool:
        if kind == "<":
            return os.write(self.descriptor, text.encode()) > 0
        if kind == "!":
            return text.encode() not in self.output
        return kind == ">" and self.wait_for(text.replace("\r", "\n"))


def find_problem(terminal: Terminal, child: subprocess.Popen, steps: list[str]) -> Optional[str]:
    status = int(steps.pop()[1:-1]) if steps[-1].startswith("[") else 0
    for step in steps:
        if not terminal.take_step(step[0], expand_keys(step[2:])):
            return f"failed at: {step}"
    while terminal.read():
        pass
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(max(terminal.deadline - time.monotonic(), 0))
    return None if child.returncode == status else f"status {child.returncode}, not {status}"


def hold_dialogue(shell: list[str], command: str, steps: str, timeout: float) -> Optional[str]:
    # The trap keeps Ctrl-C from ending sh itself.
    script = f'trap : INT\nskipjack() {{ {shlex.join(shell)} "$@"; }}\n{command}'
    near, far = os.openpty()
    with tempfile.TemporaryDirectory() as home, open(near, "rb", buffering=0), subprocess.Popen(
            [sys.executable, "-S", "-c", ADOPT_TERMINAL, "/bin/sh", "-c", script],
            stdin=far, stdout=far, stderr=far, cwd=FOLDER / "fixtures", start_new_session=True,
            env={**{name: os.environ.get(name, "") for name in ("PATH", "ASAN_OPTIONS")},
                 "HOME": home, "TERM": "xterm", "NO_COLOR": "1"}) as child:
        os.close(far)
        terminal = Terminal(near, timeout)
        problem = find_problem(terminal, child, [step for step in steps.split("\n") if step])
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGKILL)
    shown = terminal.output.decode(errors="replace").replace("\x1b", "<Esc>")
    return problem and f"$ {command}\n{problem}\nthe terminal showed:\n{shown[-4000:]}"


def find_cases(shell: list[str]) -> Iterator[Case]:
    for path in sorted((ROOT / "tests" / "terminal").glob("*.txt")):
        text = path.read_text(encoding="utf-8")
        for match in EXCHANGE.finditer(text):
            line = text.count("\n", 0, match.start()) + 1
            yield Case(f"terminal/{path.name}:{line}",
                       partial(hold_dialogue, shell, match[1], match[2]))
