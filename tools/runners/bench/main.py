"""Runs Octane 2 and real libraries on Skipjack and on other engines, one process at a time."""

import argparse
import textwrap
from collections import defaultdict

from runners.bench import engines, packages, report
from runners.bench.execution import Failure, run_program
from runners.bench.programs import PROGRAMS, Program, Suite
from runners.project import add_shell_options


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="programs: " + " ".join(each.full_name for each in PROGRAMS))
    parser.add_argument("filters", nargs="*", metavar="TEXT",
                        help="run only programs whose name holds one of these, as in octane/")
    parser.add_argument("--skip", action="append", default=[], metavar="TEXT",
                        help="leave out programs whose name holds this; may be repeated")
    parser.add_argument("-e", "--engine", action="append",
                        choices=[*engines.OWN_TIERS, *engines.PEERS],
                        help="run only this engine; may be repeated, and ratios are of the first")
    parser.add_argument("--check", action="store_true",
                        help="measure nothing: run each program once in each of Skipjack's tiers")
    add_shell_options(parser, timeout=1200)
    return parser.parse_intermixed_args()


def select_programs(options: argparse.Namespace) -> list[Program]:
    programs = [program for program in PROGRAMS
                if any(text in program.full_name for text in options.filters or [""])
                and not any(text in program.full_name for text in options.skip)]
    if not programs:
        raise SystemExit("No program matches; --help lists them.")
    return programs


def select_engines(options: argparse.Namespace) -> dict[str, list[str]]:
    commands = engines.find_commands([options.shell, *options.flags])
    usual = list(engines.OWN_TIERS) if options.check else ["skipjack", *engines.find_peers()]
    names = options.engine or usual
    for name in names:
        if name not in commands:
            raise SystemExit(f"{engines.PEERS[name][0]} is not on the PATH.")
    return {name: commands[name] for name in names}


def main() -> int:
    options = parse_options()
    programs, commands = select_programs(options), select_engines(options)
    packages.fetch_missing()

    tables: dict[Suite, dict[str, report.Row]] = defaultdict(lambda: defaultdict(dict))
    failed = 0
    for program in programs:
        rows, has_figures = tables[program.suite], False
        for engine, command in commands.items():
            label = f"{program.full_name} ({engine})"
            try:
                run = run_program(program, engine, command, options.check, options.timeout)
            except Failure as failure:
                failed += 1
                print(f"FAIL {label}\n{textwrap.indent(str(failure), '    ')}", flush=True)
                continue
            print(f"pass {label} in {run.seconds:.1f} s", flush=True)
            for name, figure in run.figures.items():
                rows[name][engine], has_figures = figure, True
        if not has_figures:
            rows[program.name] = {}

    if not options.check:
        for suite, rows in tables.items():
            report.print_suite(suite, rows, list(commands))
        print()
    print(f"{len(programs) * len(commands) - failed} passed, {failed} failed")
    return 1 if failed else 0
