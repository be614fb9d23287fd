"""Finds the self-checking JavaScript tests, and runs each in every tier."""

import re
import shlex
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Optional

from runners import process
from runners.project import ROOT, TIERS
from runners.tests.case import Case

FOLDER = ROOT / "tests" / "js"
HARNESS = FOLDER / "harness.js"


def is_test(path: Path) -> bool:
    in_fixtures = "fixtures" in path.relative_to(FOLDER).parts
    return path.suffix in (".js", ".mjs") and path != HARNESS and not in_fixtures


def directive(source: str, name: str) -> list[str]:
    """The words of the comment line `// name: words`."""
    match = re.search(rf"^// {name}: (.*)$", source, re.MULTILINE)
    return shlex.split(match[1]) if match else []


def run_script(command: list[str], path: Path, zone: str, timeout: float) -> Optional[str]:
    outcome = process.run([*command, str(HARNESS), path.name], timeout, path.parent, {"TZ": zone})
    return None if outcome.status == 0 else outcome.describe()


def find_cases(shell: list[str], tiers: list[str]) -> Iterator[Case]:
    for path in sorted(filter(is_test, FOLDER.rglob("*"))):
        source = path.read_text(encoding="utf-8", errors="replace")
        zones = directive(source, "time-zones")
        for tier in tiers:
            needed = directive(source, "megabytes") if tier == "limited" else []
            raised_limit = [f"--memoryLimit={megabytes}" for megabytes in needed]
            command = [*shell, *TIERS[tier], *raised_limit, *directive(source, "flags")]
            for zone, variant in product(zones or [""], directive(source, "variants") or [""]):
                setting = ", ".join(filter(None, [tier, zone, variant]))
                yield Case(f"js/{path.relative_to(FOLDER)} ({setting})",
                           partial(run_script, command + variant.split(), path, zone or "UTC"))
