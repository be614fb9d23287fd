"""Reads the committed lists of what is out of scope and what is known to fail."""

from pathlib import Path

from runners.project import ROOT
from runners.test262.suite import Test

OUT_OF_SCOPE = ROOT / "tests" / "test262" / "out-of-scope.txt"
KNOWN_FAILURES = ROOT / "tests" / "test262" / "known-failures.txt"


def read_entries(path: Path) -> list[str]:
    lines = (line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


class Expectations:
    def __init__(self, known_failures: Path) -> None:
        self.excluded_features = set(read_entries(OUT_OF_SCOPE))
        self.known_failures: set[str] = set()
        for entry in read_entries(known_failures):
            name, *reason = entry.split()
            if not reason:
                raise SystemExit(f"{known_failures}: {name} has no reason.")
            self.known_failures.add(name)

    def is_in_scope(self, test: Test) -> bool:
        # The shell's main thread may block in Atomics.wait.
        return ("CanBlockIsFalse" not in test.flags
                and self.excluded_features.isdisjoint(test.features))
