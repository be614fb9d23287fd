"""Runs test262 in parallel, and compares the results with the list of known failures."""

import argparse
import sys
from pathlib import Path

from runners.process import CORES, parallel_map
from runners.project import TIERS, add_shell_options
from runners.test262 import report
from runners.test262.execution import Result, Verdict, run_test
from runners.test262.expectations import KNOWN_FAILURES, Expectations
from runners.test262.suite import list_tests, locate, read_test

PROGRESS_INTERVAL = 5000
REPEATED_RESULTS = 20


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path,
                        help="a test262 checkout, or a folder that holds test262.tar.xz")
    parser.add_argument("filters", nargs="*", metavar="TEXT",
                        help="run only tests whose path holds one of these, as in built-ins/Map/")
    add_shell_options(parser, timeout=60)
    parser.add_argument("--tier", choices=TIERS, default="default")
    parser.add_argument("--every", type=positive, default=1, metavar="N",
                        help="run only every Nth test, as a quick sample")
    parser.add_argument("--known-failures", type=Path, default=KNOWN_FAILURES, metavar="FILE")
    parser.add_argument("--depth", type=int, default=3,
                        help="how many folders deep the summary goes (default: %(default)s)")
    # Tests are so short that a spare job is needed to fill the gaps between processes.
    parser.add_argument("-j", "--jobs", type=int, default=CORES + 1)
    parser.add_argument("-v", "--verbose", action="count", default=0,
                        help="show known failures, commands and output; twice, every test")
    parser.add_argument("-q", "--quiet", action="store_true",
                        help="print only the summary")
    return parser.parse_intermixed_args()


def main() -> int:
    options = parse_options()
    suite = locate(options.suite)
    expectations = Expectations(options.known_failures)
    shell = [options.shell, *TIERS[options.tier], *options.flags]
    filters = [text.removeprefix(f"{suite}/").removeprefix("test/") for text in options.filters]

    def is_selected(name: str) -> bool:
        return not filters or any(text in name for text in filters)

    def run(name: str) -> Result:
        test = read_test(suite, name)
        if not expectations.is_in_scope(test):
            return Result(Verdict.SKIP)
        return run_test(suite, test, shell, options.timeout)

    selected = list(filter(is_selected, list_tests(suite)))
    names = selected[::options.every]
    if not names:
        raise SystemExit("No test matches.")

    results: dict[str, Result] = {}
    unexpected = 0
    stale = set(filter(is_selected, expectations.known_failures))
    stale -= set(selected) - set(names)
    for name, result in zip(names, parallel_map(run, names, options.jobs)):
        results[name] = result
        is_wrong = result.verdict.is_wrong
        # The list excuses a wrong answer, never a crash or a hang.
        is_excused = result.verdict is Verdict.FAIL and name in expectations.known_failures
        if is_wrong:
            stale.discard(name)
        unexpected += is_wrong and not is_excused
        verbosity_needed = 1 if is_excused else 0 if is_wrong else 2
        if options.verbose >= verbosity_needed and not options.quiet:
            report.print_result(name, result, with_details=options.verbose > 0)
        if len(results) % PROGRESS_INTERVAL == 0:
            print(f"[{len(results)}/{len(names)}]", file=sys.stderr, flush=True)

    report.print_folders(results, options.depth)
    report.print_crashes_and_hangs(results, REPEATED_RESULTS)
    for name in sorted(stale):
        print(f"STALE {name} does not fail; remove it from {options.known_failures.name}")
    report.print_totals(results, unexpected, len(stale))
    return 1 if unexpected or stale else 0
