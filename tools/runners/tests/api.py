"""Finds the programs that test the public API, and runs each with the JIT off and eager."""

import difflib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Optional

from runners import process
from runners.project import ROOT, TIERS
from runners.tests.case import SKIPPED_STATUS, Case, Skipped

FOLDER = ROOT / "tests" / "api"
USUAL_TIERS = ["interpreter", "eager"]


def run_program(program: Path, expected: Path, tier: str, timeout: float) -> Optional[str]:
    """A program passes by exiting with 0, and by printing its .expected file if it has one."""
    if not program.exists():
        return f"{program} has not been built: is its source in Source.cmake?"
    variables = dict(option.replace("--", "JSC_", 1).split("=") for option in TIERS[tier])
    outcome = process.run([str(program)], timeout, FOLDER, variables)
    if outcome.status == SKIPPED_STATUS:
        return Skipped(outcome.output.strip())
    if outcome.status != 0:
        return outcome.describe()
    wanted = expected.read_text(encoding="utf-8") if expected.exists() else outcome.output
    difference = difflib.unified_diff(wanted.splitlines(), outcome.output.splitlines(), n=0)
    return "\n".join(difference) or None


def find_cases(programs: Path, tiers: Optional[list[str]]) -> Iterator[Case]:
    for source in sorted([*FOLDER.glob("*.c"), *FOLDER.glob("*.cpp")]):
        program = programs.resolve() / f"api_{source.stem}"
        # A memory limit is the shell's option. These programs set their own.
        for tier in (tier for tier in tiers or USUAL_TIERS if tier != "limited"):
            yield Case(f"api/{source.name} ({tier})",
                       partial(run_program, program, source.with_suffix(".expected"), tier))
