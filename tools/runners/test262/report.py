"""Prints test262's results: one test at a time, by folder, and in total."""

import shlex
import textwrap
from collections import Counter, defaultdict

from runners.test262.execution import Result, Verdict


def print_result(name: str, result: Result, with_details: bool = False) -> None:
    print(f"{result.verdict.value} {name} {result.summary[:200]}".rstrip(), flush=True)
    if with_details and result.command:
        print(textwrap.indent(f"{shlex.join(result.command)}\n{result.output}".rstrip(), "    "))


def print_folders(results: dict[str, Result], depth: int) -> None:
    """Lists the folders in which some test does not pass."""
    folders: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for name, result in results.items():
        folders["/".join(name.split("/")[:-1][:depth])][result.verdict] += 1
    columns = [verdict for verdict in Verdict if verdict is not Verdict.SKIP]
    lines = ["".join(f"{counts[verdict]:8}" for verdict in columns) + f"  {folder}"
             for folder, counts in folders.items() if any(verdict.is_wrong for verdict in counts)]
    if lines:
        print("", "".join(f"{verdict.value.lower():>8}" for verdict in columns), *lines, sep="\n")


def print_crashes_and_hangs(results: dict[str, Result], limit: int) -> None:
    for verdict, title in ((Verdict.CRASH, "Crashes"), (Verdict.TIMEOUT, "Hangs")):
        names = [name for name, result in results.items() if result.verdict is verdict]
        if names:
            print(f"\n{title}" + (f", the first {limit}:" if len(names) > limit else ":"))
        for name in names[:limit]:
            print_result(name, results[name])


def print_totals(results: dict[str, Result], unexpected: int, stale: int) -> None:
    verdicts = Counter(result.verdict for result in results.values())
    in_scope = len(results) - verdicts[Verdict.SKIP]
    passed = verdicts[Verdict.PASS]
    print(f"\ntest262: {passed} of {in_scope} tests in scope pass ({passed / (in_scope or 1):.2%});"
          f" {verdicts[Verdict.SKIP]} are out of scope")
    print(f"test262: {verdicts[Verdict.FAIL]} failures, {verdicts[Verdict.CRASH]} crashes, "
          f"{verdicts[Verdict.TIMEOUT]} hangs; {unexpected} unexpected, {stale} stale")
