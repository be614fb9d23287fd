"""Finds the shell tests: transcripts of commands, each with its output and exit status."""

import re
import shlex
from collections.abc import Iterator
from functools import partial
from typing import Optional

from runners import process
from runners.project import ROOT
from runners.tests.case import SKIPPED_STATUS, Case, Skipped

FOLDER = ROOT / "tests" / "shell"

# A command, then the lines up to the next command or comment.
EXCHANGE = re.compile(r"^\$ (.*)((?:\n(?![$#] ).*)*)", re.MULTILINE)


def matches(expected: str, actual: str) -> bool:
    """In `expected`, three dots stand for any text, line breaks included."""
    pattern = ".*".join(map(re.escape, expected.split("...")))
    return re.fullmatch(pattern, actual, re.DOTALL) is not None


def run_exchange(shell: list[str], command: str, expected: str, timeout: float) -> Optional[str]:
    script = f'skipjack() {{ {shlex.join(shell)} "$@"; }}\n{command}'
    variables = {"TZ": "UTC", "SKIPJACK": shell[0], "ROOT": str(ROOT)}
    outcome = process.run(["/bin/sh", "-c", script], timeout, FOLDER / "fixtures", variables,
                          own_group=True)
    if outcome.timed_out:
        return outcome.describe()
    if outcome.status == SKIPPED_STATUS:
        return Skipped(outcome.output.strip())
    actual = (outcome.output + (f"[{outcome.status}]" if outcome.status else "")).strip("\n")
    # The status is compared apart, so that trailing dots cannot hide a failure.
    if matches(expected, actual) and outcome.status == expected_status(expected):
        return None
    return f"$ {command}\nexpected:\n{expected}\nactual:\n{actual}"


def expected_status(expected: str) -> int:
    match = re.search(r"^\[(\d+)\]\Z", expected, re.MULTILINE)
    return int(match[1]) if match else 0


def find_cases(shell: list[str], subject: str) -> Iterator[Case]:
    for path in sorted((ROOT / "tests" / subject).glob("*.txt")):
        text = path.read_text(encoding="utf-8")
        for match in EXCHANGE.finditer(text):
            line = text.count("\n", 0, match.start()) + 1
            yield Case(f"{subject}/{path.name}:{line}",
                       partial(run_exchange, shell, match[1], match[2].strip("\n")))
