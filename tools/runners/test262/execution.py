"""Runs one test262 test in each of its modes, and judges what the shell did."""

import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Optional

from runners import process
from runners.project import UNCAUGHT_EXCEPTION_STATUS
from runners.test262.suite import Test

# How the shell is told to load a file in each mode.
MODE_PREFIXES = {"sloppy": "", "strict": "--strict-file=", "module": "--module-file="}


class Verdict(Enum):
    PASS = "pass"
    SKIP = "skip"
    FAIL = "FAIL"
    CRASH = "CRASH"
    TIMEOUT = "HANG"

    @property
    def is_wrong(self) -> bool:
        return self not in (Verdict.PASS, Verdict.SKIP)


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    summary: str = ""
    command: tuple[str, ...] = ()
    output: str = ""


def modes(test: Test) -> list[str]:
    if "module" in test.flags:
        return ["module"]
    if "onlyStrict" in test.flags:
        return ["strict"]
    if "noStrict" in test.flags or "raw" in test.flags:
        return ["sloppy"]
    return ["sloppy", "strict"]


def harness_files(test: Test) -> list[str]:
    if "raw" in test.flags:
        return []
    asynchronous = ["doneprintHandle.js"] if "async" in test.flags else []
    return list(dict.fromkeys(["assert.js", "sta.js", *asynchronous, *test.includes]))


def find_problem(test: Test, outcome: process.Outcome) -> Optional[str]:
    exception = re.search(r"^Exception: (.*)", outcome.output, re.MULTILINE)
    thrown = exception[1] if exception else None
    if test.error_type:
        # A test that must fail before it runs starts by throwing a string, so the right type
        # also proves that nothing ran.
        is_right_type = thrown is not None and thrown.partition(":")[0] == test.error_type
        if is_right_type and outcome.status == UNCAUGHT_EXCEPTION_STATUS:
            return None
        return f"expected {test.error_type}, got {thrown or 'no exception'}"
    if outcome.status != 0 or thrown is not None:
        return thrown or outcome.ending()
    if "async" in test.flags:
        failure = re.search(r"Test262:AsyncTestFailure:(.*)", outcome.output)
        if failure:
            return failure[1]
        if "Test262:AsyncTestComplete" not in outcome.output:
            return "never called $DONE"
    return None


def run_test(suite: Path, test: Test, shell: list[str], timeout: float) -> Result:
    """Stops at the first mode that does not pass."""
    harness = [f"{suite}/harness/{name}" for name in harness_files(test)]
    for mode in modes(test):
        command = (*shell, *harness, f"{MODE_PREFIXES[mode]}{test.path}")
        outcome = process.run(command, timeout)
        if outcome.timed_out or outcome.crashed:
            verdict = Verdict.CRASH if outcome.crashed else Verdict.TIMEOUT
            last_line = outcome.output.strip().rpartition("\n")[2]
            problem: Optional[str] = f"{outcome.ending()} {last_line}".rstrip()
        else:
            verdict, problem = Verdict.FAIL, find_problem(test, outcome)
        if problem is not None:
            return Result(verdict, f"({mode}) {problem}", command, outcome.output)
    return Result(Verdict.PASS)
