"""Measures speed, pauses and size, on Skipjack and on other engines."""

import argparse
import json
import textwrap
from dataclasses import asdict
from functools import partial
from pathlib import Path

from runners.bench import chart, engines, everyday, footprint, heap, jetstream, packages, report
from runners.bench.execution import Failure, run_program
from runners.bench.programs import LIBRARIES, LOOPS, PROGRAMS, Program, Suite
from runners.bench.report import Table
from runners.project import add_shell_options, executable

FOOTPRINT = "footprint"
FASTER_PEER = "node-or-jsc"
OTHER_MEASURES = [*everyday.AREAS, *heap.NAMES, *jetstream.NAMES, FOOTPRINT]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=" ".join(["programs:", *(each.full_name for each in PROGRAMS), *OTHER_MEASURES]))
    parser.add_argument("filters", nargs="*", metavar="TEXT",
                        help="run only programs whose name holds one of these, as in octane/")
    parser.add_argument("--skip", action="append", default=[], metavar="TEXT",
                        help="leave out programs whose name holds this; may be repeated")
    parser.add_argument("-e", "--engine", action="append",
                        choices=[*engines.OWN_TIERS, *engines.OWN_TOOLS, *engines.PEERS],
                        help="run only this engine; may be repeated, and ratios are of the first")
    parser.add_argument("--other-build", type=executable, metavar="SHELL",
                        help="also run this shell, such as one built before a change")
    parser.add_argument("--jetstream", type=Path, metavar="DIR",
                        help="also run the programs in this checkout of WebKit/JetStream")
    parser.add_argument("--check", action="store_true",
                        help="measure nothing: run each program once in each of Skipjack's tiers")
    add_shell_options(parser, timeout=1200)
    options = parser.parse_intermixed_args()
    if not options.jetstream and any(text.startswith("jetstream") for text in options.filters):
        parser.error("name a checkout of WebKit/JetStream: make bench JETSTREAM=DIR")
    return options


def is_selected(name: str, options: argparse.Namespace) -> bool:
    return (any(text in name for text in options.filters or [""])
            and not any(text in name for text in options.skip))


def select_programs(options: argparse.Namespace) -> list[Program]:
    programs = [program for program in PROGRAMS if is_selected(program.full_name, options)]
    if not programs and not any(is_selected(name, options) for name in OTHER_MEASURES):
        raise SystemExit("No program matches; --help lists them.")
    if any(program.suite.is_fetched for program in programs) and not packages.fetch_missing():
        if options.filters or options.check:
            raise SystemExit("The programs that were asked for need the packages.")
        print("Going on without Octane and the libraries.")
        return [program for program in programs if not program.suite.is_fetched]
    return programs


def select_engines(options: argparse.Namespace) -> dict[str, list[str]]:
    commands = engines.find_commands([options.shell, *options.flags])
    checked = [name for name in engines.OWN_TIERS if name != engines.VERIFIED]
    usual = checked if options.check else ["skipjack", *engines.find_peers()]
    names = options.engine or usual
    for name in names:
        if name not in commands:
            raise SystemExit(f"{engines.PEERS[name][0]} is not on the PATH.")
    other = {engines.OTHER_BUILD: [options.other_build]} if options.other_build else {}
    return {**{name: commands[name] for name in names}, **other}


def commands_for(suite: Suite, commands: dict[str, list[str]],
                 options: argparse.Namespace) -> dict[str, list[str]]:
    if suite.rivals is None:
        return commands
    known = engines.find_commands([options.shell, *options.flags])
    rivals = () if options.engine or options.check else suite.rivals
    return {**{name: command for name, command in commands.items() if name not in engines.PEERS},
            **{name: known[name] for name in rivals}}


def run_programs(programs: list[Program], commands: dict[str, list[str]],
                 options: argparse.Namespace) -> tuple[list[Table], int, int]:
    """Runs one process at a time. Returns the tables, and the numbers of runs and of failures."""
    tables: dict[Suite, Table] = {}
    memory = Table("Libraries, peak megabytes")
    runs = [(program, engine, command) for program in programs
            for engine, command in commands_for(program.suite, commands, options).items()
            if engine != engines.LIMITED or program.megabytes]
    failures: list[tuple[Suite, str]] = []
    for number, (program, engine, command) in enumerate(runs, start=1):
        suite = program.suite
        rows = tables.setdefault(suite, Table(suite.title, {}, suite.higher_is_better)).rows
        print(f"[{number}/{len(runs)}] {program.full_name} ({engine}): ", end="", flush=True)
        try:
            run = run_program(program, engine, command, options.check, options.timeout)
        except Failure as failure:
            print(f"FAIL\n{textwrap.indent(str(failure), '    ')}", flush=True)
            failures.append((suite, engine))
            continue
        print(f"pass in {run.seconds:.1f} s", *run.remarks, sep="; ", flush=True)
        for name, figure in run.figures.items():
            rows.setdefault(name, {})[engine] = figure
        if suite == LIBRARIES:
            memory.rows.setdefault(program.name, {})[engine] = run.megabytes
    for suite, table in tables.items():
        # A mean over fewer programs would mislead, so an engine that failed has none.
        names = [engine for engine in commands_for(suite, commands, options)
                 if (suite, engine) not in failures]
        if suite == LOOPS and {"jsc", "node"} <= set(names):
            table.add_best(FASTER_PEER, ["jsc", "node"])
            names.append(FASTER_PEER)
        if suite.has_mean and not options.check:
            table.add_mean(names)
    return [*tables.values(), *([memory] if memory.rows else [])], len(runs), len(failures)


def measure_footprint(commands: dict[str, list[str]], shell: str) -> list[Table]:
    shells = {engine: engines.without_host_script(command) for engine, command in commands.items()}
    library = Path(shell).with_name("libskipjack.so")
    sizes = [footprint.measure_size(library)] if library.exists() else []
    return [footprint.measure_start_up(shells), *sizes]


def publish(tables: list[Table], names: list[str]) -> None:
    for table in tables:
        in_rows = (engine for row in table.rows.values() for engine in row)
        report.print_table(table, list(dict.fromkeys([*names, *in_rows])))
    results, picture = packages.FOLDER / "results.json", packages.FOLDER / "chart.svg"
    results.write_text(json.dumps([asdict(table) for table in tables], indent=1) + "\n")
    picture.write_text(chart.draw(tables, names))
    print(f"\nWrote {results} and {picture}")


def main() -> int:
    options = parse_options()
    packages.FOLDER.mkdir(parents=True, exist_ok=True)
    if not options.check:
        packages.fetch_peers()
    programs, commands = select_programs(options), select_engines(options)
    tables, run_count, failed = run_programs(programs, commands, options)
    if not options.check:
        outside = [partial(jetstream.measure, options.jetstream)] if options.jetstream else []
        for measure in (everyday.measure, heap.measure, *outside):
            try:
                tables += measure(commands, lambda name: is_selected(name, options), options.timeout)
            except Failure as failure:
                print(f"FAIL\n{textwrap.indent(str(failure), '    ')}")
                run_count, failed = run_count + 1, failed + 1
        if is_selected(FOOTPRINT, options):
            tables += measure_footprint(commands, options.shell)
        publish(tables, list(commands))
    print(f"{run_count - failed} passed, {failed} failed")
    return 1 if failed else 0
