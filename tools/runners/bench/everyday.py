"""Times small programs in today's style, beside the faster of Bun and Node.js."""

import shlex
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

from runners import process
from runners.bench import engines, packages
from runners.bench.execution import Failure
from runners.bench.programs import SCRIPTS
from runners.bench.report import Table

HARNESS = SCRIPTS / "everyday" / "harness.js"
TITLES = {"everyday": "Everyday programs", "tasks": "Tasks at two sizes"}
AREAS = {f"{suite}/{path.stem}": path
         for suite in TITLES for path in sorted((SCRIPTS / suite).glob("*.*js")) if path != HARNESS}
PEERS = ["node", "bun"]
FASTER_PEER = "node-or-bun"
ROUNDS = 2


def run_area(area: Path, engine: list[str], timeout: float) -> dict[str, tuple[float, str]]:
    """Each program's microseconds and checksum. A module imports the harness itself."""
    command = ([*engines.without_host_script(engine), str(area)] if area.suffix == ".mjs"
               else [*engine, str(HARNESS), str(area)])
    outcome = process.run(command, timeout, packages.FOLDER)
    lines = [line.split(" ", 2) for line in outcome.output.splitlines()]
    if outcome.status != 0 or not lines or any(len(line) < 3 or line[1] == "NaN" for line in lines):
        raise Failure(f"{shlex.join(command)} {outcome.describe()}")
    return {name: (float(microseconds), checksum) for name, microseconds, checksum in lines}


def measure_area(area: Path, commands: dict[str, list[str]], timeout: float) -> Table:
    table = Table(area.stem)
    checksums: dict[str, str] = {}
    for _ in range(ROUNDS):
        for engine, command in commands.items():
            for name, (microseconds, checksum) in run_area(area, command, timeout).items():
                if checksum == "UNSTABLE" or checksums.setdefault(name, checksum) != checksum:
                    raise Failure(f"{area.stem}/{name} gave {checksum} on {engine}")
                row = table.rows.setdefault(f"{area.stem}/{name}", {})
                row[engine] = min(row.get(engine) or microseconds, microseconds)
    if set(PEERS) <= set(commands):
        table.add_best(FASTER_PEER, PEERS)
    return table


def measure_suite(title: str, names: list[str], commands: dict[str, list[str]],
                  timeout: float) -> list[Table]:
    programs = Table(f"{title}, microseconds")
    areas = Table(f"{title} by area, geometric means of microseconds")
    for name in names:
        print(name, flush=True)
        rows = measure_area(AREAS[name], commands, timeout).rows
        programs.rows.update(rows)
        measured = list(next(iter(rows.values())))
        areas.rows[AREAS[name].stem] = {
            engine: geometric_mean(row[engine] for row in rows.values()) for engine in measured}
    if not programs.rows:
        return []
    programs.add_mean(measured)
    return [programs, areas]


def measure(commands: dict[str, list[str]], is_selected: Callable[[str], bool],
            timeout: float) -> list[Table]:
    commands = {engine: command for engine, command in commands.items()
                if engine not in engines.PEERS or engine in PEERS}
    selected = list(filter(is_selected, AREAS))
    return [table for suite, title in TITLES.items() for table in measure_suite(
        title, [name for name in selected if name.startswith(f"{suite}/")], commands, timeout)]
