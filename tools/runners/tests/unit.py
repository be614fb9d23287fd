"""Finds the C unit tests. Each gets a process, so that a crash fails only one."""

import re
import subprocess
from collections.abc import Iterator
from functools import partial
from typing import Optional

from runners import process
from runners.tests.case import Case, Skipped


def run_test(program: str, name: str, timeout: float) -> Optional[str]:
    outcome = process.run([program, f"--gtest_filter={name}", "--gtest_brief=1"], timeout)
    if outcome.status != 0:
        return outcome.describe()
    skip = re.search(r": Skipped\n(.*)", outcome.output)
    return Skipped(skip[1]) if skip else None


def find_cases(program: str) -> Iterator[Case]:
    suite = ""
    for line in subprocess.check_output([program, "--gtest_list_tests"], text=True).splitlines():
        if line.startswith(" "):
            name = suite + line.strip()
            yield Case(f"unit/{name}", partial(run_test, program, name))
        else:
            suite = line
