"""Runs the unit, API, JavaScript and shell tests in parallel, and counts the results."""

import argparse
import textwrap
from pathlib import Path
from typing import Optional

from runners.process import CORES, parallel_map
from runners.project import TIERS, add_shell_options, executable
from runners.tests import api, scripts, terminal, transcripts, unit
from runners.tests.case import Case, Skipped


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="TEXT",
                        help="run only tests whose name holds one of these, as in js/regexp")
    add_shell_options(parser, timeout=120)
    parser.add_argument("--unit-tests", type=executable, metavar="PROGRAM",
                        help="also run the unit tests in this program")
    parser.add_argument("--api-tests", type=Path, metavar="FOLDER",
                        help="also run the API tests that were built in this folder")
    parser.add_argument("--tier", action="append", choices=TIERS,
                        help="run scripts only in this tier; may be repeated")
    parser.add_argument("--skip", action="append", default=[], metavar="TEXT",
                        help="skip the tests whose name holds this; may be repeated")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="run each test N times")
    parser.add_argument("-j", "--jobs", type=int, default=CORES)
    parser.add_argument("-v", "--verbose", action="store_true", help="name passing tests too")
    return parser.parse_args()


def find_cases(options: argparse.Namespace) -> list[Case]:
    shell = [options.shell, *options.flags]
    cases = [
        *(unit.find_cases(options.unit_tests) if options.unit_tests else []),
        *(api.find_cases(options.api_tests, options.tier) if options.api_tests else []),
        *scripts.find_cases(shell, options.tier or list(TIERS)),
        *transcripts.find_cases(shell, "shell"),
        *terminal.find_cases(shell),
        *(transcripts.find_cases(shell, "examples") if options.api_tests else []),
    ]
    filters = [text.removeprefix("tests/") for text in options.filters] or [""]
    return [case for case in cases if any(text in case.name for text in filters)]


def run_case(case: Case, options: argparse.Namespace) -> Optional[str]:
    if any(text in case.name for text in options.skip):
        return Skipped("named by --skip")
    return case.run(options.timeout)


def main() -> int:
    options = parse_options()
    cases = find_cases(options) * options.repeat
    if not cases:
        raise SystemExit("No test matches.")
    print(f"Running {len(cases)} tests", flush=True)
    failed = skipped = 0
    problems = parallel_map(lambda case: run_case(case, options), cases, options.jobs)
    for case, problem in zip(cases, problems):
        if isinstance(problem, Skipped):
            skipped += 1
            print(f"skip {case.name}: {problem}", flush=True)
        elif problem is not None:
            failed += 1
            print(f"FAIL {case.name}\n{textwrap.indent(problem, '    ')}", flush=True)
        elif options.verbose:
            print(f"pass {case.name}", flush=True)
    print(f"{len(cases) - failed - skipped} passed, {failed} failed"
          + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed else 0
